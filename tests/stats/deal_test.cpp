#include "lexdrift/stats/deal.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/base/random.hpp"

namespace lexdrift::stats {
namespace {

constexpr std::uint16_t kLongestStretch = 100;

struct Pile {
  explicit Pile(std::size_t count) {
    Random random(count);
    for (std::size_t i = 0; i < count; ++i) {
      documents.push_back({tokens.size(), tokens.size() + 1 + random.below(9)});
      while (tokens.size() < documents.back().end) {
        tokens.push_back(static_cast<std::uint16_t>(random.below(kLongestStretch + 1)));
      }
    }
  }

  void count(const Documents& hand, std::vector<int>& times) const {
    times.resize(tokens.size());
    for (const Range& range : hand) {
      for (std::uint64_t i = range.begin; i < range.end; ++i) ++times[i];
    }
  }
  double size(const Documents& hand) const { return static_cast<double>(tokens_in(hand, tokens)); }

  Documents documents;
  std::vector<std::uint16_t> tokens;
};

TEST(Deal, GivesEachStretchToOneHandOfTheSizeAskedFor) {
  const Pile pile(500);
  const std::vector<std::uint64_t> sizes{1000, 30'000,
                                         tokens_in(pile.documents, pile.tokens) - 31'000};
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const std::vector<Documents> hands = deal(pile.documents, pile.tokens, sizes, seed);
    std::vector<int> times;
    std::size_t pieces = 0;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      EXPECT_NEAR(pile.size(hands[i]), static_cast<double>(sizes[i]), kLongestStretch);
      pile.count(hands[i], times);
      pieces += hands[i].size();
    }
    EXPECT_EQ(times, std::vector<int>(pile.tokens.size(), 1));
    EXPECT_LT(pieces, pile.documents.size() + sizes.size());
  }
}

TEST(Resample, KeepsTheSizeAndMissesOneDocumentInE) {
  const Pile pile(5000);
  const Documents hand = resample(pile.documents, pile.tokens, 1);
  EXPECT_NEAR(pile.size(hand), pile.size(pile.documents), kLongestStretch);
  std::vector<int> times;
  pile.count(hand, times);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(times, 0)) / static_cast<double>(times.size()),
              std::exp(-1), 0.02);
}

TEST(EffectiveNumber, DiscountsDocumentsBesideAGiant) {
  EXPECT_DOUBLE_EQ(effective_number({{0, 1}, {1, 2}}, std::vector<std::uint16_t>{7, 7}), 2);
  EXPECT_LT(effective_number({{0, 1}, {1, 2}}, std::vector<std::uint16_t>{1, 999}), 1.01);
}

}  // namespace
}  // namespace lexdrift::stats
