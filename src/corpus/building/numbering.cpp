#include "corpus/building/numbering.hpp"

#include <algorithm>
#include <numeric>

#include "corpus/encoding/lexicon.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/cache.hpp"

namespace lexdrift::corpus {

std::uint32_t Tally::add(std::string_view text, std::uint64_t count) {
  const std::uint32_t number = known_.find_or_add(Key::of(text), [&] {
    if (strings_.size() >= kMaxTypes) throw Error("the corpus has more than 2^30 different tokens");
    return strings_.add(text);
  });
  strings_.values()[number] += count;
  return number;
}

std::vector<std::uint32_t> Tally::ranking(std::uint32_t first) const {
  // With its first bytes beside it, a string seldom has to be fetched to be compared.
  struct Entry {
    std::uint64_t count;
    std::uint64_t start;
    std::uint32_t number;
  };
  std::vector<Entry> entries;
  entries.reserve(strings_.size());
  for (std::uint32_t number = first; number < strings_.size(); ++number) {
    std::uint64_t start = 0;
    strings_[number].copy(reinterpret_cast<char*>(&start), sizeof start);
    entries.push_back({strings_.values()[number], __builtin_bswap64(start), number});
  }
  std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
    if (a.count != b.count) return a.count > b.count;
    return a.start != b.start ? a.start < b.start : strings_[a.number] < strings_[b.number];
  });
  std::vector<std::uint32_t> numbers(entries.size());
  std::ranges::transform(entries, numbers.begin(), &Entry::number);
  return numbers;
}

Numbering::Numbering(const Tally& types, std::uint64_t min_count, const StringTable* stored)
    : type_of(types.strings().size(), kEndType), type_words{kSentenceEnd} {
  Tally units;
  const auto known = static_cast<std::uint32_t>(stored != nullptr ? stored->size() : 0);
  for (std::uint32_t word = 0; word < known; ++word) units.add((*stored)[word], 0);

  forms.add("");
  const std::vector<std::uint32_t> ranking = types.ranking(kEndType + 1);
  const auto ranked = [&](std::size_t i) { return SurfaceType::of(types.strings()[ranking[i]]); };
  for (std::size_t i = 0; i < ranking.size(); ++i) {
    if (i + Tally::kAhead < ranking.size()) units.prefetch(ranked(i + Tally::kAhead).unit);
    const auto [shown, unit, glued] = ranked(i);
    type_of[ranking[i]] = forms.add(shown, glued ? 1 : 0);
    type_words.push_back(unit.empty() ? kPunctuation
                                      : units.add(unit, types.strings().values()[ranking[i]]));
  }

  std::vector<WordId> word_of(units.strings().size(), kRareWord);
  std::iota(word_of.begin(), word_of.begin() + known, 0);
  for (const std::uint32_t number : units.ranking(known)) {
    const std::uint64_t count = units.strings().values()[number];
    if (stored == nullptr && count >= min_count) {
      word_of[number] = vocabulary.add(units.strings()[number], count);
    } else {
      rare_words.add(units.strings()[number], count);
    }
  }
  for (WordId& word : type_words) {
    if (word < kPunctuation) word = word_of[word];
  }
}

}  // namespace lexdrift::corpus
