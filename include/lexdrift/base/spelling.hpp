#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexdrift {

// Levenshtein's distance, between strings of any one kind of character.
template <class String>
std::size_t edit_distance(const String& a, const String& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const std::size_t replaced = diagonal + (a[i] == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

// The one of `names`, which is not empty, that `given` most likely is a slip or a short form for.
std::string nearest_name(std::string_view given, std::span<const std::string> names);

// Without white space at either end, no-break spaces included.
std::string trimmed(std::string_view text);

}  // namespace lexdrift
