#pragma once

#include <cstddef>
#include <cstdint>
#include <cwchar>
#include <functional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/query/run.hpp"

namespace lexdrift::query {

// Of a slice, or of the base.
corpus::CachedText text_of(const Run& run, std::size_t slice, std::string_view purpose);

// Calls `visit(block, passage, thread)`, from all threads, at least for each block with the word.
void scan_blocks(const corpus::CachedText& text, WordId word, Threads& threads,
                 const std::function<void(std::uint64_t, const Passage&, std::size_t)>& visit);

// Calls `visit(index)` for each of the passage's own tokens that is the word.
template <class Visit>
void for_each_place(const Passage& passage, WordId word, const Visit& visit) {
  // The C library searches for 32-bit values with vector instructions.
  static_assert(sizeof(wchar_t) == sizeof(WordId));
  const auto* tokens = reinterpret_cast<const wchar_t*>(passage.tokens.data());
  for (std::size_t at = passage.begin; at < passage.end; ++at) {
    const wchar_t* found = std::wmemchr(tokens + at, static_cast<wchar_t>(word), passage.end - at);
    if (found == nullptr) break;
    at = static_cast<std::size_t>(found - tokens);
    visit(at);
  }
}

// The places around a word that make a pair with it: within its sentence, counting rare words but
// not punctuation.
class Window {
 public:
  // No positions stand for all of the run's --window. A UsageError for one beyond it.
  Window(const Run& run, std::span<const int> positions);

  const std::vector<int>& positions() const { return positions_; }  // ascending
  // Which of a word's output vectors in a structured model.
  std::size_t output_of(int position) const {
    return static_cast<std::size_t>(position + reach_ - (position > 0 ? 1 : 0));
  }

  // Calls `visit(index)` for those tokens around `tokens[node]`.
  template <class Visit>
  void around(std::span<const WordId> tokens, std::size_t node, const Visit& visit) const {
    for (const int step : {-1, 1}) {
      for (int position = step; position * step <= reach_; position += step) {
        const std::size_t at = node + static_cast<std::size_t>(position);  // wraps below 0
        if (at >= tokens.size() || tokens[at] == kSentenceEnd) break;
        if (chosen_[output_of(position)] != 0) visit(at);
      }
    }
  }

 private:
  int reach_;
  std::vector<int> positions_;
  std::vector<std::uint8_t> chosen_;
};

// Counts how often each word of the vocabulary stands in the window of one word.
class PairCounter {
 public:
  PairCounter(const Run& run, WordId word, const Window& window, Threads& threads);

  // Ask for the base last: its text mostly is that of the slices, which is then not read again.
  std::vector<std::uint64_t> count(std::size_t slice);

 private:
  std::vector<std::uint64_t> scan(std::size_t slice);

  const Run* run_;
  WordId word_;
  const Window* window_;
  Threads* threads_;
  std::set<std::size_t> uncounted_;  // slices of the base's text
  std::vector<std::uint64_t> sum_;   // over its other slices
  bool base_is_slices_;
};

}  // namespace lexdrift::query
