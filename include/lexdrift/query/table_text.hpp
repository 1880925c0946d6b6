#pragma once

#include <cstddef>
#include <string>

#include "lexdrift/query/table.hpp"

namespace lexdrift::query {

// In a terminal's cells.
std::size_t display_width(const std::string& text);

// For people: in columns, with rounded numbers and no control characters.
std::string as_aligned(const Table& table);

// For programs. Every word is kept exactly.
std::string as_tsv(const Table& table);
std::string as_json(const Table& table);  // a list with an object for each row
std::string json_string(const std::string& text);

// For spreadsheets: with a byte order mark, and an apostrophe before text that would be a formula.
std::string as_csv(const Table& table);

}  // namespace lexdrift::query
