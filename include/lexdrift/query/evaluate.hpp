#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

namespace lexdrift::query {

struct EvaluateRequest {
  std::vector<std::filesystem::path> similarity;  // lines of two words and a score
  std::vector<std::filesystem::path> analogies;   // lines of four words, under ": section"
  std::vector<std::filesystem::path> change;      // lines of a word and its graded change
  std::string slice;                              // for the first two; empty for all and the base
  SliceRange ends;                                // the slices that change is between
  std::size_t most_frequent = 0;                  // of each model's words; 0 takes all
  bool sections = false;                          // a row for each section of analogies too
};

// Scores on the items whose words all have vectors, and how many those are.
Table evaluate(const Run& run, const EvaluateRequest& request, Threads& threads);

}  // namespace lexdrift::query
