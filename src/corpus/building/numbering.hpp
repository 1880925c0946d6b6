#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/cache/layout.hpp"
#include "corpus/cache/string_table.hpp"
#include "corpus/text/key_table.hpp"
#include "lexdrift/base/word.hpp"

namespace lexdrift::corpus {

// Different strings, with the sum of each one's counts.
class Tally {
 public:
  // The string's number, in the order of first coming.
  std::uint32_t add(std::string_view text, std::uint64_t count);
  // For the string that will be added `kAhead` later.
  void prefetch(std::string_view text) const { known_.prefetch(Key::of(text)); }
  static constexpr std::size_t kAhead = 12;

  const StringList& strings() const { return strings_; }
  // The numbers from `first` on, by falling count and then by bytes.
  std::vector<std::uint32_t> ranking(std::uint32_t first = 0) const;

 private:
  KeyTable known_;
  StringList strings_;
};

// The final numbers of types and words, which depend on the text alone.
struct Numbering {
  // `types` are the sums of all workers' lexicons. With `stored`, that is the vocabulary; otherwise
  // it is the words that reach `min_count`.
  Numbering(const Tally& types, std::uint64_t min_count, const StringTable* stored);

  std::vector<TypeId> type_of;  // for each number in the tally
  std::vector<WordId> type_words;
  StringList forms;
  StringList vocabulary;  // empty if one was stored
  StringList rare_words;  // by falling count
};

}  // namespace lexdrift::corpus
