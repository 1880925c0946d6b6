#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

// Answers from the stored counts and measures.
namespace lexdrift::query {

struct Overview {
  Table slices;        // a row for each
  Table correlations;  // of the slices' mean FCS and CCS with their sizes
  Table settings;
};

// Means and medians are over the `most_frequent` words of the corpus; 0 takes all.
Overview overview(const Run& run, std::size_t most_frequent);

// A row for each word and slice.
Table series(const Run& run, std::span<const std::string> words, const SliceRange& range);

enum class RankBy { kDynamism, kDistance, kCcs, kFcs, kTypicality };

struct RankRequest {
  RankBy by = RankBy::kDynamism;
  std::string slice;  // or else:
  SliceRange range;
  bool each = false;  // a ranking for each slice of the range
  bool ascending = false;
  std::uint64_t min_count = 0;  // in every slice that a word's value comes from
  std::size_t most_frequent = 0;
  std::string match;  // regular expressions
  std::string exclude;
  std::size_t top = 20;
};

// Over several slices, distance and typicality are a word's largest, with the slice that has it.
// FCS and CCS are means, which like dynamism only a word in all those slices has.
Table rank(const Run& run, const RankRequest& request);

}  // namespace lexdrift::query
