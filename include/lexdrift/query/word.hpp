#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

// Answers about one word, from the vectors and the text. None depends on the threads.
namespace lexdrift::query {

struct WordRequest {
  std::string word;
  std::string slice;     // or the base; empty for all of them
  std::size_t top = 20;  // rows for each; 0 takes all
};

struct NeighboursRequest : WordRequest {
  // What a list is compared with. By default the last earlier slice that has the word, where slices
  // are ordered, and otherwise the base.
  std::string against;
};

// The words with the largest cosines. All of them are the word's curve of similarities by rank.
Table neighbours(const Run& run, const NeighboursRequest& request, Threads& threads);
// Those that each list gained and lost.
Table neighbour_changes(const Run& run, const NeighboursRequest& request, Threads& threads);

enum class CollocateScore { kMean, kSum, kMax };

struct CollocatesRequest : WordRequest {
  CollocateScore score = CollocateScore::kMean;
  std::vector<int> positions;  // relative to the word; empty for the whole window
  double threshold = 1e-4;     // the mean is of the activations above it
  std::uint64_t min_count = 0;
  std::uint64_t min_pairs = 0;
  // A word's input and output vectors grow alike, so it would lead most lists, whatever the text.
  bool itself = false;
};

// The words that the output layer expects around it, and how often they really stand there.
Table collocates(const Run& run, const CollocatesRequest& request, Threads& threads);

inline constexpr std::size_t kMaxContext = 1000;

struct ConcordanceRequest : WordRequest {
  std::string with;            // a word that must stand near it, as collocates count pairs
  std::vector<int> positions;  // of that word
  std::size_t context = 8;     // tokens on each side
  bool each = false;           // `top` lines from each slice, rather than from all together
};

// Lines at even steps through all the hits.
Table concordance(const Run& run, const ConcordanceRequest& request, Threads& threads);

}  // namespace lexdrift::query
