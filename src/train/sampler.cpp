#include "lexdrift/train/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lexdrift::train {
namespace {

std::uint32_t to_threshold(double probability) {
  return static_cast<std::uint32_t>(std::clamp(probability * 0x1p32, 0.0, 0x1p32 - 1));
}

// All ones if the draw passes the threshold. A branch on it would be a coin toss.
Entry above(std::uint64_t draw, std::uint32_t threshold) {
  return static_cast<Entry>((threshold - (draw & 0xFFFFFFFF)) >> 32);
}

}  // namespace

std::vector<WordId> occurring_words(std::span<const std::uint64_t> counts,
                                    std::uint64_t least_count) {
  std::vector<WordId> words;
  for (WordId word = 0; word < counts.size(); ++word) {
    if (counts[word] >= least_count) words.push_back(word);
  }
  return words;
}

Sampler::Sampler(std::span<const std::uint64_t> counts, double sample) : words_(counts.size() + 1) {
  const auto tokens = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  for (const WordId word : occurring_words(counts)) {
    const auto count = static_cast<double>(counts[word]);
    // The formula of word2vec.c and gensim, which keeps a little more than the paper's.
    const double ratio = sample * tokens / count;
    const double keep = sample > 0 ? std::min(1.0, std::sqrt(ratio) + ratio) : 1;
    words_[word] = {static_cast<Entry>(kept_.size()), to_threshold(keep)};
    kept_.push_back(keep * count);
    noise_shares_.push_back(std::pow(count, 0.75));
  }
  const double total = std::accumulate(noise_shares_.begin(), noise_shares_.end(), 0.0);
  for (double& share : noise_shares_) share /= total;
  build_aliases();
}

void Sampler::subsample(std::span<const WordId> tokens, Random& random,
                        std::vector<Entry>& entries) const {
  Random draws(random.next());
  entries.resize(tokens.size());
  const std::size_t outside = words_.size() - 1;
  const auto word_of = [&](WordId token) { return &words_[std::min<std::size_t>(token, outside)]; };
  for (const WordId token : tokens) __builtin_prefetch(word_of(token));
  std::ranges::transform(tokens, entries.begin(), [&](WordId token) {
    const Word& word = *word_of(token);
    return word.entry | above(draws.next(), word.threshold);
  });
}

void Sampler::draw_noise(std::span<Entry> entries, Random& random) const {
  Random draws(random.next());
  for (Entry& entry : entries) {
    entry = static_cast<Entry>(draws.below(aliases_.size()));
    __builtin_prefetch(&aliases_[entry]);
  }
  for (Entry& entry : entries) {
    const Word& alias = aliases_[entry];
    entry ^= (entry ^ alias.entry) & above(draws.next(), alias.threshold);
  }
}

// Vose's method: each column of mean height holds one entry, topped up from a taller one.
void Sampler::build_aliases() {
  std::vector<double> heights;
  std::vector<Entry> low;
  std::vector<Entry> high;
  for (Entry entry = 0; entry < noise_shares_.size(); ++entry) {
    heights.push_back(noise_shares_[entry] * static_cast<double>(noise_shares_.size()));
    (heights.back() < 1 ? low : high).push_back(entry);
    aliases_.push_back({entry});
  }
  while (!low.empty() && !high.empty()) {
    const Entry filled = low.back();
    const Entry donor = high.back();
    low.pop_back();
    aliases_[filled] = {donor, to_threshold(heights[filled])};
    heights[donor] -= 1 - heights[filled];
    if (heights[donor] < 1) {
      high.pop_back();
      low.push_back(donor);
    }
  }
}

}  // namespace lexdrift::train
