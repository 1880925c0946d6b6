#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/query/run.hpp"
#include "lexdrift/stats/summary.hpp"

namespace lexdrift::query {

// A word's value, and its counts in the slices that the value comes from.
struct Standing {
  WordId word = 0;
  double value = stats::kNoValue;
  std::size_t slice = 0;  // if that is one slice
  std::uint64_t count = 0;
  std::uint64_t least_count = 0;
};

// By word. Of equal values the earlier slice's counts.
std::vector<Standing> largest_values(const Run& run, store::Measure measure,
                                     std::span<const std::size_t> slices);

}  // namespace lexdrift::query
