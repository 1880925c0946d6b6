#include "lexdrift/comm/communicator.hpp"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "support/world.hpp"

namespace lexdrift::comm {
namespace {

using testing::world;

TEST(RanksCommunicator, SumsCountsPastThirtyTwoBits) {
  constexpr std::uint64_t kLarge = (std::uint64_t{1} << 53) + 1;
  const std::uint64_t ranks = world().size();
  EXPECT_EQ(world().sum(kLarge + world().rank()), ranks * kLarge + ranks * (ranks - 1) / 2);
  EXPECT_EQ(world().max(kLarge + world().rank()), kLarge + ranks - 1);
  EXPECT_TRUE(world().any(world().rank() + 1 == ranks));
  EXPECT_EQ(world().all(world().leads()), ranks == 1);
}

TEST(RanksCommunicator, GivesEveryRankTheSameBitsOfASum) {
  std::vector<double> values{1.0 / static_cast<double>(3 + world().rank())};
  world().sum(std::span(values));
  double expected = 0;
  for (std::size_t rank = 0; rank < world().size(); ++rank) {
    expected += 1.0 / static_cast<double>(3 + rank);
  }
  EXPECT_DOUBLE_EQ(values[0], expected);
  for (const auto& theirs : world().all_gather(values)) EXPECT_EQ(theirs, values);
}

TEST(RanksCommunicator, ExchangesMessagesOfAnyLengthAndNone) {
  const auto message = [](std::size_t from, std::size_t to) {
    return std::string(from * (to + 1) * 50'000, static_cast<char>('a' + 4 * from + to));
  };
  std::vector<std::string> outgoing;
  for (std::size_t to = 0; to < world().size(); ++to) {
    outgoing.push_back(message(world().rank(), to));
  }
  const std::vector<std::string> incoming = world().exchange(outgoing);
  for (std::size_t from = 0; from < world().size(); ++from) {
    EXPECT_TRUE(incoming[from] == message(from, world().rank())) << from;
  }
}

TEST(RanksCommunicator, SplitsIntoGroupsThatBroadcastApart) {
  const Communicator group = world().split(world().rank() % 2);
  EXPECT_EQ(group.rank(), world().rank() / 2);
  std::string name = group.leads() ? "from " + std::to_string(world().rank()) : "";
  group.broadcast(name);
  EXPECT_EQ(name, "from " + std::to_string(world().rank() % 2));
}

}  // namespace
}  // namespace lexdrift::comm
