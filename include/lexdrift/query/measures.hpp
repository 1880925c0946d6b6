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
  Table methods;  // one cell, with `methods_paragraph`
};

Table settings(const Run& run);

// Means and medians are over the `most_frequent` words of the corpus; 0 takes all.
Overview overview(const Run& run, std::size_t most_frequent);

// How the run was made, in words for a paper. Empty until it is measured.
std::string methods_paragraph(const Run& run);

// Whether its controls gave it p-values.
bool has_null(const Run& run);

// A row for each word and slice.
Table series(const Run& run, std::span<const std::string> words, const SliceRange& range);

enum class RankBy { kChange, kDynamism, kDistance, kCcs, kFcs, kTypicality };

struct RankRequest {
  RankBy by = RankBy::kChange;
  std::string slice;  // or else:
  SliceRange range;
  bool each = false;  // a ranking for each slice of the range
  bool ascending = false;
  std::uint64_t min_count = 0;  // in every slice that a word's value comes from
  std::size_t most_frequent = 0;
  std::string match;  // regular expressions
  std::string exclude;
  double max_q = 1;  // below 1, a word without a q is left out too
  std::size_t top = 20;
};

// Over several slices, distance and typicality are a word's largest, with the slice that has it.
// FCS and CCS are means, which like dynamism only a word in all those slices has.
// Change is that of a slice from the base, or between the ends of the range; where slices have no
// order and none is named, it is a word's largest from the base.
Table rank(const Run& run, const RankRequest& request);

}  // namespace lexdrift::query
