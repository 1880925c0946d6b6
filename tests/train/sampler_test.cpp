#include "lexdrift/train/sampler.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/base/text.hpp"

namespace lexdrift::train {
namespace {

constexpr std::size_t kDraws = 200'000;
// Cut to 32 bits, these would be 5, 1, 0 and 2^31.
const std::vector<std::uint64_t> kHugeCounts{(90ULL << 32) + 5, (9ULL << 32) + 1, 0, 1ULL << 32,
                                             1ULL << 31};

double share_of(const std::vector<Entry>& entries, Entry entry) {
  return static_cast<double>(std::ranges::count(entries, entry)) / kDraws;
}

TEST(Sampler, DrawsNoiseByThePowerOfCountsPastThirtyTwoBits) {
  Random random(1);
  std::vector<Entry> noise(kDraws);
  Sampler(kHugeCounts, 0).draw_noise(noise, random);
  const std::vector<double> powers{std::pow(90, 0.75), std::pow(9, 0.75), 1, std::pow(0.5, 0.75)};
  const double total = powers[0] + powers[1] + powers[2] + powers[3];
  for (Entry entry = 0; entry < 4; ++entry) {
    EXPECT_NEAR(share_of(noise, entry), powers[entry] / total, 0.003) << entry;
  }
}

TEST(Sampler, KeepsTokensAsWord2vecDoes) {
  const Sampler sampler(kHugeCounts, 0.005);
  Random random(1);
  std::vector<Entry> entries;
  const auto kept = [&](WordId word, Entry entry) {
    sampler.subsample(std::vector<WordId>(kDraws, word), random, entries);
    return share_of(entries, entry);
  };
  const auto formula = [](double share) { return (std::sqrt(share / 0.005) + 1) * 0.005 / share; };
  EXPECT_NEAR(kept(0, 0), formula(90 / 100.5), 0.003);
  EXPECT_NEAR(kept(1, 1), formula(9 / 100.5), 0.003);
  EXPECT_EQ(kept(4, 3), 1);
  for (const WordId dropped : {WordId{2}, kRareWord, kSentenceEnd}) {
    EXPECT_EQ(kept(dropped, kDropped), 1);
  }
}

}  // namespace
}  // namespace lexdrift::train
