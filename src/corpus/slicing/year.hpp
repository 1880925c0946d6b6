#pragma once

#include <string_view>
#include <vector>

namespace lexdrift::corpus {

// The different years in a date as people write it: numbers of four digits, and the starts of
// YYYYMMDD. A usable date has exactly one.
std::vector<int> years_in(std::string_view value);

}  // namespace lexdrift::corpus
