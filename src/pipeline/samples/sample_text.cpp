#include "pipeline/samples/sample_text.hpp"

#include <algorithm>
#include <functional>
#include <mutex>
#include <utility>

#include "lexdrift/base/random.hpp"

namespace lexdrift::pipeline {
namespace {

// A block ends with the stretch that passes this, which makes it about as long as the cache's.
constexpr std::uint64_t kLeastSampleBlockTokens = 750;

}  // namespace

SampleText::SampleText(const corpus::Cache& cache, const corpus::Stretches& stretches,
                       stats::Documents documents, Thinning thinning, const Team& team)
    : cache_(cache),
      stretches_(stretches),
      documents_(std::move(documents)),
      thinning_(std::move(thinning)) {
  for (const float kept : thinning_.kept) is_thinned_.push_back(kept != 1 ? 1 : 0);
  is_thinned_.push_back(0);
  std::uint64_t tokens = kLeastSampleBlockTokens;
  for (Place place; place.document < documents_.size(); place = after(place)) {
    if (tokens >= kLeastSampleBlockTokens) {
      starts_.push_back(place);
      tokens = 0;
    }
    tokens += stretches.tokens[documents_[place.document].begin + place.stretch];
  }
  starts_.push_back({documents_.size(), 0});
  count(team);
}

SampleText::Place SampleText::after(Place place) const {
  if (++place.stretch < documents_[place.document].size()) return place;
  return {place.document + 1, 0};
}

void SampleText::append(Place place, std::vector<WordId>& tokens) const {
  const std::size_t first = tokens.size();
  cache_.read(stretches_.stretches[documents_[place.document].begin + place.stretch], tokens);
  const std::vector<float>& kept = thinning_.kept;
  if (kept.empty()) return;
  // Few tokens are of thinned words. To list them first spares a branch that is hard to predict.
  thread_local std::vector<std::uint32_t> thinned;
  const std::span<WordId> added = std::span(tokens).subspan(first);
  thinned.resize(std::max(thinned.size(), added.size()));
  const auto words = static_cast<WordId>(kept.size());
  std::uint32_t* next = thinned.data();
  for (std::uint32_t i = 0; i < added.size(); ++i) {
    *next = i;
    next += is_thinned_[std::min(added[i], words)];
  }
  const std::uint64_t seed = derive_seed(thinning_.seed, place.document);
  for (const std::uint32_t i : std::span(thinned.data(), next)) {
    const WordId word = added[i];
    added[i] = Random(derive_seed(seed, word)).uniform() >= kept[word] ? kRareWord : word;
  }
}

void SampleText::read(std::uint64_t block, Passage& passage) const {
  passage.tokens.clear();
  for (Place place = starts_[block]; place != starts_[block + 1]; place = after(place)) {
    append(place, passage.tokens);
  }
  passage.begin = 0;
  passage.end = passage.tokens.size();
}

void SampleText::count(const Team& team) {
  struct Tally {
    std::uint64_t document = 0;  // the last that had the word,
    std::uint64_t there = 0;     // and how often
    std::uint64_t count = 0;
    std::uint64_t squares = 0;
  };
  const std::size_t words = cache_.words();
  counts_.resize(words);
  squares_.resize(words);
  std::mutex mutex;
  team.threads.run([&](std::size_t thread) {
    const Range mine = share(documents_.size(), team.ranks.rank() * team.threads.size() + thread,
                             team.ranks.size() * team.threads.size());
    std::vector<Tally> tallies(words + 1);  // the last is for all that is no word
    std::vector<WordId> tokens;
    for (Place place{mine.begin, 0}; place.document < mine.end; place = after(place)) {
      tokens.clear();
      append(place, tokens);
      for (const WordId token : tokens) {
        Tally& tally = tallies[std::min<std::size_t>(token, words)];
        const std::uint64_t before = tally.document == place.document ? tally.there : 0;
        tally = {place.document, before + 1, tally.count + 1, tally.squares + 2 * before + 1};
      }
    }
    const std::scoped_lock lock(mutex);
    for (std::size_t word = 0; word < words; ++word) {
      counts_[word] += tallies[word].count;
      squares_[word] += tallies[word].squares;
    }
  });
  team.ranks.sum(std::span(counts_));
  team.ranks.sum(std::span(squares_));
}

std::vector<float> SampleText::clumping() const {
  std::vector<float> means(counts_.size());
  std::ranges::transform(squares_, counts_, means.begin(), [](auto squares, auto count) {
    return static_cast<float>(squares) / static_cast<float>(count);
  });
  return means;
}

}  // namespace lexdrift::pipeline
