#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

// Fields are marked by the bits of one number.
inline constexpr std::size_t kMaxFields = 32;

// The slicing options, parsed. What is wrong with them is a UsageError.
struct Rules {
  explicit Rules(const Options& options);

  struct Condition {
    std::size_t field;
    std::vector<std::string> allowed;  // any of these, or anything if there are none
    std::vector<std::string> refused;
    std::set<std::string> folded;  // both kinds, by `fold_value`
  };

  // Such as `genre "news"`.
  std::string describe(const Condition& condition, const std::string& value) const;

  struct Merge {
    std::string name;
    int first = 0;  // a range of years, unless there are members
    int last = -1;
    std::vector<std::string> members;
  };

  // The slice that a value or a period falls into.
  std::string merged(std::string name) const;

  struct Order {
    std::vector<std::string> names;
    bool ordered = false;
  };
  // Throws if --order and the slices differ.
  Order put_in_order(std::vector<std::string> names) const;

  std::vector<std::string> fields;  // that any option names, folded
  std::optional<std::size_t> slice_field;
  std::vector<Condition> conditions;
  std::vector<Merge> merges;
  std::vector<std::string> skipped;
  std::vector<std::string> order;
  int period = 0;

 private:
  std::size_t add_field(const std::string& name);
  void add_condition(const std::string& text);
  void add_merge(const std::string& text);
  std::optional<double> position(const std::string& name) const;
};

[[noreturn]] void throw_too_many_slices(std::vector<std::string> names);

// A value as it is compared and shown: in NFC and without stray white space.
std::string clean_value(std::string_view value);

}  // namespace lexdrift::corpus
