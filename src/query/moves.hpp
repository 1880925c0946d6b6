#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/stats/summary.hpp"
#include "query/chance.hpp"

namespace lexdrift::query {

struct SlicePair {
  std::size_t from = 0;  // may be the base
  std::size_t to = 0;

  friend bool operator<(const SlicePair& a, const SlicePair& b) {
    return a.from != b.from ? a.from < b.from : a.to < b.to;
  }
};

// A word's move from one slice to another.
struct Change {
  WordId word = 0;
  SlicePair slices;
  double distance = stats::kNoValue;
  stats::MoveVerdict verdict;
  double q = stats::kNoValue;
  std::uint64_t count_from = 0;
  std::uint64_t count_to = 0;
};

// By standardised excess, and then by distance, which is all that a change without a null has.
bool moved_more(const Change& a, const Change& b);

// Of all the words that both slices have. It remarks on missing p-values.
std::vector<Change> changes_between(const Run& run, const Chance& chance, SlicePair slices,
                                    std::vector<std::string>& remarks);

// For each of the words, which ascend: its largest move from one of the slices to the next that has
// it.
std::vector<Change> largest_steps(const Run& run, const Chance& chance,
                                  std::span<const std::size_t> slices,
                                  std::span<const WordId> words);

// For each of the words, which ascend: its distance in a replicate, or NaN.
std::vector<double> replicate_distances(const Run& run, SlicePair slices, std::size_t replicate,
                                        std::span<const WordId> words);

}  // namespace lexdrift::query
