#include "lexdrift/base/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace lexdrift {
namespace {

TEST(Random, GivesTheReferenceNumbersOfSplitMix64) {
  Random random(1234567);
  EXPECT_EQ(random.next(), 6457827717110365317U);
  EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(Shuffled, IsAPermutationAtEverySize) {
  for (const std::uint64_t size : {1, 2, 3, 4, 5, 16, 17, 255, 1000}) {
    std::set<std::uint64_t> places;
    for (std::uint64_t i = 0; i < size; ++i) places.insert(shuffled(i, size, 7));
    EXPECT_EQ(places.size(), size);
    EXPECT_EQ(*places.rbegin(), size - 1);
  }
}

TEST(Shuffled, PartsNeighboursAndFollowsTheSeed) {
  int adjacent = 0;
  int same = 0;
  for (std::uint64_t i = 0; i < 999; ++i) {
    adjacent += shuffled(i + 1, 1000, 1) == shuffled(i, 1000, 1) + 1 ? 1 : 0;
    same += shuffled(i, 1000, 1) == shuffled(i, 1000, 2) ? 1 : 0;
  }
  EXPECT_LT(adjacent, 8);
  EXPECT_LT(same, 8);
}

}  // namespace
}  // namespace lexdrift
