#pragma once

#include <string>

#include "lexdrift/query/table.hpp"

// Lists of words with a column for each slice, in as many bands as the terminal's width needs.
namespace lexdrift::cli {

// From the answers of query::neighbours and query::neighbour_changes.
std::string neighbours_side_by_side(const query::Table& neighbours, const query::Table& changes);
std::string collocates_side_by_side(const query::Table& collocates);

}  // namespace lexdrift::cli
