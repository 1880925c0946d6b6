#pragma once

#include <algorithm>
#include <array>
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

  // The entry of a token, or kDropped where it is rare or subsampled away.
  Entry keep(WordId token, Random& random) const {
    const Word& word = words_[std::min<std::size_t>(token, words_.size() - 1)];
    const bool dropped = static_cast<std::uint32_t>(random.next()) > word.threshold;
    return word.entry | (kDropped * static_cast<Entry>(dropped));
  }

  // An entry drawn by count^0.75.
  Entry noise(Random& random) const {
    const std::uint64_t bits = random.next();
    const auto column = static_cast<Entry>(((bits >> 32) * aliases_.size()) >> 32);
    const Word& alias = aliases_[column];
    const std::array choices{alias.entry, column};  // a branch here would be a coin toss
    return choices[static_cast<std::uint32_t>(bits) <= alias.threshold ? 1 : 0];
  }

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
