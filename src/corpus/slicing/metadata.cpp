#include "corpus/slicing/metadata.hpp"

#include <algorithm>
#include <utility>

#include "corpus/formats/table.hpp"
#include "corpus/input/bad_input.hpp"
#include "corpus/input/listing.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/corpus/input.hpp"

namespace lexdrift::corpus {
namespace {

// The column that names documents or files: one with a usual name, or else the first.
std::size_t guess_key(std::span<const std::string> columns) {
  for (const std::string_view usual : {"filename", "file", "path", "docid", "documentid", "textid",
                                       "xmlid", "id", "doc", "document"}) {
    for (std::size_t column = 0; column < columns.size(); ++column) {
      std::string name = fold_name(columns[column]);
      std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == ':'; });
      if (name == usual) return column;
    }
  }
  return 0;
}

}  // namespace

Metadata::Metadata(const Options& options, const Rules& rules) {
  if (options.metadata.empty()) return;
  const std::string text = read_text_file(options.metadata);
  TableParser table(
      {.expected = rules.fields, .adjustable = false},
      [&](std::span<const std::string> names) { take_header(names, options, rules); },
      [&](std::span<const std::string> cells) { take_row(cells, rules); });
  try {
    table.feed(text);
    table.finish();
    if (rows_.empty()) throw BadInput("the --metadata table has no rows");
  } catch (const BadInput& fault) {
    fault.throw_at(options.metadata, fault.line_or(table.line()));
  }
}

void Metadata::take_header(std::span<const std::string> names, const Options& options,
                           const Rules& rules) {
  columns_.assign(names.begin(), names.end());
  FieldMatcher matcher(rules.fields);
  column_fields_ = match_columns(names, matcher);
  fields_ = matcher.found();
  if (fields_ == 0) {
    throw BadInput(fmt::format(
        "the --metadata table has no column that --slice-by or --where names ({}). Its columns "
        "are {}",
        list_some(rules.fields, kMaxFields), list_some(columns_, 60)));
  }
  key_ = options.metadata_key.empty() ? guess_key(names)
                                      : find_column(names, options.metadata_key, "--metadata-key");
}

void Metadata::take_row(std::span<const std::string> cells, const Rules& rules) {
  std::string key = clean_value(cells[key_]);
  if (key.empty()) return;
  std::ranges::replace(key, '\\', '/');
  if (key.starts_with("./")) key.erase(0, 2);
  Context row{.values = std::vector<std::string>(rules.fields.size())};
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (column_fields_[column] != 0) row.set(column_fields_[column], clean_value(cells[column]));
  }
  if (rows_.empty()) {
    key_example_ = fmt::format("column \"{}\" holds \"{}\"", columns_[key_], abridge(key));
  }
  if (rows_.try_emplace(key, row.values).first->second != row.values) {
    throw BadInput(fmt::format(
        "an earlier row has other values for \"{}\". Remove one of them or, if documents are not "
        "named in the column \"{}\", name the right one with --metadata-key",
        abridge(key), columns_[key_]));
  }
}

const std::vector<std::string>* Metadata::find(std::string_view id, std::string_view file) const {
  for (const std::string_view key : {id, file, file.substr(file.rfind('/') + 1), stem_of(file)}) {
    std::string clean = clean_value(key);
    std::ranges::replace(clean, '\\', '/');
    if (const auto row = rows_.find(clean); row != rows_.end()) return &row->second;
  }
  return nullptr;
}

}  // namespace lexdrift::corpus
