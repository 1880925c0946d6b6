#pragma once

#include <cstddef>
#include <string>

#include "lexdrift/query/table.hpp"

namespace lexdrift::cli {

// In a terminal's cells.
std::size_t display_width(const std::string& text);

// For people: in columns, with rounded numbers and no control characters.
std::string as_aligned(const query::Table& table);

// For programs. Every word is kept exactly.
std::string as_tsv(const query::Table& table);
std::string as_json(const query::Table& table);  // a list with an object for each row

// For spreadsheets: with a byte order mark, and an apostrophe before text that would be a formula.
std::string as_csv(const query::Table& table);

}  // namespace lexdrift::cli
