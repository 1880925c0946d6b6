#include "lexdrift/stats/deal.hpp"

#include <algorithm>

#include "lexdrift/base/random.hpp"

namespace lexdrift::stats {
namespace {

// Takes from the document's front the stretches that bring `wanted` closer to 0.
Range take_front(Range& document, std::span<const std::uint16_t> tokens, std::int64_t& wanted) {
  const std::uint64_t begin = document.begin;
  while (document.size() != 0 && 2 * wanted >= tokens[document.begin]) {
    wanted -= tokens[document.begin++];
  }
  return {begin, document.begin};
}

}  // namespace

std::vector<Documents> deal(const Documents& documents, std::span<const std::uint16_t> tokens,
                            std::span<const std::uint64_t> sizes, std::uint64_t seed) {
  std::vector<Documents> hands;
  std::uint64_t next = 0;
  Range document;
  std::int64_t wanted = 0;
  for (const std::uint64_t size : sizes) {
    Documents& hand = hands.emplace_back();
    wanted += static_cast<std::int64_t>(size);
    while (document.size() != 0 || next < documents.size()) {
      if (document.size() == 0) document = documents[shuffled(next++, documents.size(), seed)];
      const Range taken = take_front(document, tokens, wanted);
      if (taken.size() != 0) hand.push_back(taken);
      if (document.size() != 0) break;
    }
    std::ranges::sort(hand, {}, &Range::begin);
  }
  return hands;
}

Documents resample(const Documents& documents, std::span<const std::uint16_t> tokens,
                   std::uint64_t seed) {
  Random random(seed);
  // Sorted, they are read in order; but no copy stands beside another, in one block of training.
  std::vector<Documents> copies;
  std::vector<std::size_t> times(documents.size());
  for (auto wanted = static_cast<std::int64_t>(tokens_in(documents, tokens)); wanted > 0;) {
    const std::uint64_t drawn = random.below(documents.size());
    Range document = documents[drawn];
    const Range taken = take_front(document, tokens, wanted);
    copies.resize(std::max(copies.size(), ++times[drawn]));
    if (taken.size() != 0) copies[times[drawn] - 1].push_back(taken);
    if (document.size() != 0) break;
  }
  Documents hand;
  for (Documents& copy : copies) {
    std::ranges::sort(copy, {}, &Range::begin);
    hand.insert(hand.end(), copy.begin(), copy.end());
  }
  return hand;
}

std::uint64_t tokens_in(std::span<const Range> documents, std::span<const std::uint16_t> tokens) {
  std::uint64_t sum = 0;
  for (const Range& document : documents) {
    for (std::uint64_t i = document.begin; i < document.end; ++i) sum += tokens[i];
  }
  return sum;
}

double effective_number(const Documents& documents, std::span<const std::uint16_t> tokens) {
  double sum = 0;
  double squares = 0;
  for (const Range& document : documents) {
    const auto size = static_cast<double>(tokens_in({&document, 1}, tokens));
    sum += size;
    squares += size * size;
  }
  return squares == 0 ? 0 : sum * sum / squares;
}

}  // namespace lexdrift::stats
