#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "lexdrift/base/random.hpp"
#include "lexdrift/base/text.hpp"

namespace lexdrift::testing {

// A text in memory. Its counts need not be those of its passages.
class MadeText : public Text {
 public:
  MadeText(std::vector<Passage> passages, std::vector<std::uint64_t> counts)
      : passages_(std::move(passages)), counts_(std::move(counts)) {}

  std::uint64_t blocks() const override { return passages_.size(); }
  void read(std::uint64_t block, Passage& passage) const override { passage = passages_[block]; }
  std::span<const std::uint64_t> counts() const override { return counts_; }

 private:
  std::vector<Passage> passages_;
  std::vector<std::uint64_t> counts_;
};

// Blocks of five sentences, each of eight words from one topic of ten. Low topics are commoner.
inline MadeText topical_text(std::size_t blocks, std::size_t topics) {
  Random random(blocks);
  std::vector<Passage> passages(blocks);
  std::vector<std::uint64_t> counts(10 * topics);
  for (Passage& passage : passages) {
    for (int sentence = 0; sentence < 5; ++sentence) {
      const std::uint64_t topic = random.below(1 + random.below(topics));
      for (int i = 0; i < 8; ++i) {
        passage.tokens.push_back(static_cast<WordId>(10 * topic + random.below(10)));
        ++counts[passage.tokens.back()];
      }
      passage.tokens.push_back(kSentenceEnd);
    }
    passage.end = passage.tokens.size();
  }
  return {std::move(passages), std::move(counts)};
}

}  // namespace lexdrift::testing
