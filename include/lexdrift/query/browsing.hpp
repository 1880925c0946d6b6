#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

// Answers that cut a run down to what a screen or a figure can hold.
namespace lexdrift::query {

// The word itself, then the most frequent that start with it in any letter case. If there are none,
// the nearest spellings.
Table completions(const Run& run, std::string_view typed, std::size_t top);

// Up to `most` slices that have the word. Ordered ones are at even steps from the first to the
// last. Of others, the base comes first, and then those where the word is most typical.
std::vector<std::string> telling_slices(const Run& run, std::string_view word, std::size_t most);

// Each slice's base distances in the same bins, with their mean and median. The bins leave out the
// largest 0.5% of all values. `most_frequent` is as for `overview`.
Table distance_histograms(const Run& run, std::size_t most_frequent, std::size_t bins);

}  // namespace lexdrift::query
