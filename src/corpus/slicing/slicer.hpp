#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/slicing/fields.hpp"
#include "corpus/slicing/metadata.hpp"
#include "corpus/slicing/rules.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::corpus {

// Of documents, in a message.
inline constexpr std::size_t kExamples = 5;

// The fields that every file has.
inline bool is_file_field(std::string_view name) {
  return name == "file" || name == "folder" || name == "path";
}

struct Placement {
  enum Kind : std::uint8_t { kInSlice, kInSkippedSlice, kWithoutValue, kLeftOut };
  Kind kind = kLeftOut;
  std::string name;      // of the slice; otherwise the value that was of no use
  std::string unmerged;  // the slice's name before --merge
};

// Decides where text belongs. For one thread.
class Slicer {
 public:
  Slicer(const Options& options, const Rules& rules, const Metadata& metadata);

  // The answer lasts until the next call. An ambiguous date throws BadInput.
  const Placement& place(const InputFile& file, const Context& context);

  // Whether any document had a row in the metadata table.
  bool joined() const { return joined_; }
  // The first few, by name, that had none.
  const std::set<std::string>& unjoined() const { return unjoined_; }
  // The values of --where that some document had, each as `Rules::describe` gives it.
  const std::set<std::string>& met() const { return met_; }

 private:
  void gather(const InputFile& file, const Context& context);
  bool passes(const Rules::Condition& condition);
  Placement decide();

  const Rules& rules_;
  const Metadata& metadata_;
  std::optional<Regex> pattern_;
  std::vector<std::string> values_;
  std::optional<std::vector<std::string>> placed_values_;  // those that `placement_` is for
  Placement placement_;
  std::set<std::string> met_;
  std::set<std::string> unjoined_;
  bool joined_ = false;
};

}  // namespace lexdrift::corpus
