#include "query/text_scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <string>

#include "lexdrift/base/error.hpp"

namespace lexdrift::query {
namespace {

constexpr std::string_view kCountingPairs = "counting pairs";

}  // namespace

corpus::CachedText text_of(const Run& run, std::size_t slice, std::string_view purpose) {
  const corpus::Cache& cache = run.cache(purpose);
  return slice == kBase ? cache.whole_text() : cache.text(slice);
}

void scan_blocks(const corpus::CachedText& text, WordId word, Threads& threads,
                 const std::function<void(std::uint64_t, const Passage&, std::size_t)>& visit) {
  const std::uint64_t count = text.counts()[word];
  if (count == 0) return;
  // Each search for blocks begins with a pass over the word forms, so there are few of them.
  constexpr std::uint64_t kMostBlocks = 16384;
  const std::uint64_t parts = std::max(threads.size(), text.blocks() / kMostBlocks);
  threads.for_each(parts, [&](std::size_t part, std::size_t thread) {
    const Range range = share(text.blocks(), part, parts);
    std::vector<std::uint64_t> blocks(range.size());
    if (count < text.blocks()) {
      blocks = text.blocks_with(word, range);
    } else {
      std::iota(blocks.begin(), blocks.end(), range.begin);  // most of them have it
    }
    Passage passage;
    for (const std::uint64_t block : blocks) {
      text.read(block, passage);
      visit(block, passage, thread);
    }
  });
}

Window::Window(const Run& run, std::span<const int> positions)
    : reach_(std::stoi(run.setting("window"))),
      chosen_(2 * static_cast<std::size_t>(reach_), positions.empty() ? 1 : 0) {
  for (const int position : positions) {
    if (position == 0 || position < -reach_ || position > reach_) {
      throw UsageError(
          fmt::format("--positions has {0}, but with --window {1} they are -{1} to -1 and 1 to {1}",
                      position, reach_));
    }
    chosen_[output_of(position)] = 1;
  }
  for (int position = -reach_; position <= reach_; ++position) {
    if (position != 0 && chosen_[output_of(position)] != 0) positions_.push_back(position);
  }
}

PairCounter::PairCounter(const Run& run, WordId word, const Window& window, Threads& threads)
    : run_(&run), word_(word), window_(&window), threads_(&threads), sum_(run.words().size()) {
  const corpus::Cache& cache = run.cache(kCountingPairs);
  std::uint64_t tokens = 0;
  for (const std::size_t slice : run.slices_in({})) {
    if (cache.slices()[slice].added) continue;
    uncounted_.insert(slice);
    tokens += cache.slices()[slice].tokens;
  }
  base_is_slices_ = tokens == cache.tokens();
}

std::vector<std::uint64_t> PairCounter::count(std::size_t slice) {
  if (slice == kBase && base_is_slices_) {
    while (!uncounted_.empty()) count(*uncounted_.begin());
    return sum_;
  }
  std::vector<std::uint64_t> pairs = scan(slice);
  if (uncounted_.erase(slice) != 0) std::ranges::transform(sum_, pairs, sum_.begin(), std::plus());
  return pairs;
}

std::vector<std::uint64_t> PairCounter::scan(std::size_t slice) {
  const corpus::CachedText text = text_of(*run_, slice, kCountingPairs);
  const std::size_t words = text.counts().size();
  // The last of each thread's counts takes the rare words.
  std::vector<std::vector<std::uint64_t>> counts(threads_->size());
  for (std::vector<std::uint64_t>& mine : counts) mine.resize(words + 1);
  scan_blocks(text, word_, *threads_,
              [&](std::uint64_t, const Passage& passage, std::size_t thread) {
                const std::span<const WordId> tokens = passage.tokens;
                std::uint64_t* mine = counts[thread].data();
                for_each_place(passage, word_, [&](std::size_t node) {
                  window_->around(tokens, node, [&](std::size_t at) {
                    ++mine[std::min<std::size_t>(tokens[at], words)];
                  });
                });
              });
  for (std::size_t thread = 1; thread < counts.size(); ++thread) {
    std::ranges::transform(counts[0], counts[thread], counts[0].begin(), std::plus());
  }
  counts[0].pop_back();
  return std::move(counts[0]);
}

}  // namespace lexdrift::query
