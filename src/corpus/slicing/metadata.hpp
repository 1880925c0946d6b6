#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpus/slicing/fields.hpp"
#include "corpus/slicing/rules.hpp"
#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

// The wanted columns of the --metadata table.
class Metadata {
 public:
  // Holds no field if there is no table.
  Metadata(const Options& options, const Rules& rules);

  FieldSet fields() const { return fields_; }
  const std::vector<std::string>& columns() const { return columns_; }
  // Such as `column "id" holds "DEU014"`.
  const std::string& key_example() const { return key_example_; }

  // Values by field from the row of a document, found by its id or else by its file's path, name,
  // or name without the extension. Null if there is none.
  const std::vector<std::string>* find(std::string_view id, std::string_view file) const;

 private:
  void take_header(std::span<const std::string> names, const Options& options, const Rules& rules);
  void take_row(std::span<const std::string> cells, const Rules& rules);

  std::vector<std::string> columns_;
  std::vector<FieldSet> column_fields_;
  std::size_t key_ = 0;
  FieldSet fields_ = 0;
  std::string key_example_;
  std::unordered_map<std::string, std::vector<std::string>> rows_;
};

}  // namespace lexdrift::corpus
