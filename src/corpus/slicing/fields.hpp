#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/text/key_table.hpp"

namespace lexdrift::corpus {

// Bit i stands for field i of those that the options name.
using FieldSet = std::uint32_t;

template <class Visit>
void for_each_field(FieldSet fields, Visit visit) {
  for (; fields != 0; fields &= fields - 1)
    visit(static_cast<std::size_t>(std::countr_zero(fields)));
}

// What a reader knows about the text that comes next.
struct Context {
  std::string id;                   // the document's, if it has one
  std::uint64_t line = 0;           // where the document starts; 0 if it is the whole file
  std::vector<std::string> values;  // by field; empty where there is none

  void set(FieldSet fields, std::string_view value) {
    for_each_field(fields, [&](std::size_t field) { values[field] = value; });
  }
  void clear() {
    id.clear();
    line = 0;
    for (std::string& value : values) value.clear();
  }
};

// Tells a reader which of the names it meets are wanted, and remembers them all for messages.
class FieldMatcher {
 public:
  explicit FieldMatcher(const std::vector<std::string>& wanted) : wanted_(wanted) {}

  const std::vector<std::string>& wanted() const { return wanted_; }
  Context blank_context() const { return {.values = std::vector<std::string>(wanted_.size())}; }

  // The fields that `name` stands for. A prefix that ends in a colon may be left out, as in xml:id
  // and meta::genre. Attributes also answer to element.name and element_name.
  FieldSet match(std::string_view name, std::string_view element = {});

  // For a reader that matches names by itself.
  void note(std::string name, FieldSet fields);

  FieldSet found() const { return found_; }
  const std::set<std::string>& seen() const { return seen_; }

 private:
  FieldSet compare(std::string_view name, std::string_view element);

  const std::vector<std::string>& wanted_;
  KeyTable known_;
  std::string key_;
  FieldSet found_ = 0;
  std::set<std::string> seen_;
};

}  // namespace lexdrift::corpus
