#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/random.hpp"
#include "lexdrift/base/word.hpp"

namespace lexdrift::train {

// A word's place among the words of the model being trained.
using Entry = std::uint32_t;
inline constexpr Entry kDropped = 0xFFFFFFFF;

// The words that occur in a text, which are the entries of the model that is trained on it.
std::vector<WordId> occurring_words(std::span<const std::uint64_t> counts,
                                    std::uint64_t least_count = 1);

// Subsampling and noise, from the counts of the text being trained on.
class Sampler {
 public:
  Sampler(std::span<const std::uint64_t> counts, double sample);

  // These work on many at a time so that their cache misses overlap.
  // Each token's entry, or kDropped where it is a mark, rare or subsampled away.
  void subsample(std::span<const WordId> tokens, Random& random, std::vector<Entry>& entries) const;
  // Entries drawn by count^0.75.
  void draw_noise(std::span<Entry> entries, Random& random) const;

  // By entry: how many of its tokens an epoch keeps, and its share of the noise.
  const std::vector<double>& kept() const { return kept_; }
  const std::vector<double>& noise_shares() const { return noise_shares_; }

 private:
  struct Word {
    Entry entry = kDropped;
    std::uint32_t threshold = 0xFFFFFFFF;  // a probability, times 2^32
  };

  void build_aliases();

  std::vector<Word> words_;  // by word id, then one for all tokens outside the vocabulary
  std::vector<Word> aliases_;
  std::vector<double> kept_;
  std::vector<double> noise_shares_;
};

}  // namespace lexdrift::train
