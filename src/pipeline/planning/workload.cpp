#include "pipeline/planning/workload.hpp"

#include <algorithm>
#include <cmath>

#include "lexdrift/base/random.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr std::uint64_t kBlockTokens = 1000;
constexpr std::uint64_t kSentenceTokens = 20;
constexpr std::uint64_t kDocumentTokens = 500;

// The word of rank r has a share of about 1/r. A text with fewer tokens lacks the rarest words.
class ZipfText : public Text {
 public:
  ZipfText(std::uint64_t tokens, std::uint64_t words)
      : blocks_((tokens + kBlockTokens - 1) / kBlockTokens),
        log_words_(std::log(static_cast<double>(words + 1))),
        counts_(words) {
    for (std::uint64_t word = 0; word < words; ++word) {
      const double share = std::log1p(1 / static_cast<double>(word + 1)) / log_words_;
      counts_[word] = std::llround(std::max(share * static_cast<double>(tokens), word ? 0. : 1.));
    }
  }

  std::uint64_t blocks() const override { return blocks_; }
  std::span<const std::uint64_t> counts() const override { return counts_; }

  void read(std::uint64_t block, Passage& passage) const override {
    Random random(derive_seed(0, block));
    passage.tokens.clear();
    for (std::uint64_t i = 1; i <= kBlockTokens; ++i) {
      const float rank = std::exp(random.uniform() * static_cast<float>(log_words_));
      passage.tokens.push_back(static_cast<WordId>(rank) - 1);
      if (i % kSentenceTokens == 0) passage.tokens.push_back(kSentenceEnd);
    }
    passage.begin = 0;
    passage.end = passage.tokens.size();
  }

 private:
  std::uint64_t blocks_;
  double log_words_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace

std::unique_ptr<Text> zipf_text(std::uint64_t tokens, std::uint64_t words) {
  return std::make_unique<ZipfText>(tokens, words);
}

Workload workload_of(const corpus::Cache& cache) {
  Workload workload{{"", cache.tokens(), std::make_unique<corpus::CachedText>(cache.whole_text())}};
  for (const corpus::Slice& slice : cache.slices()) {
    workload.documents += slice.documents;
    workload.slices.push_back(
        {slice.name, slice.tokens,
         std::make_unique<corpus::CachedText>(cache.text(workload.slices.size()))});
  }
  return workload;
}

Workload assumed_workload(std::span<const std::uint64_t> slice_tokens, std::uint64_t words) {
  Workload workload;
  for (const std::uint64_t tokens : slice_tokens) {
    workload.slices.push_back(
        {std::to_string(workload.slices.size() + 1), tokens, zipf_text(tokens, words)});
    workload.whole.tokens += tokens;
  }
  workload.documents = workload.whole.tokens / kDocumentTokens;
  workload.whole.text = zipf_text(workload.whole.tokens, words);
  return workload;
}

}  // namespace lexdrift::pipeline
