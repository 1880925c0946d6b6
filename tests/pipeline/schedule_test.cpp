#include "pipeline/training/schedule.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "lexdrift/base/random.hpp"

namespace lexdrift::pipeline {
namespace {

TEST(Schedule, DealsEveryJobAndEveryWorkerOnce) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<std::uint64_t> work(1 + random.below(30));
    for (std::uint64_t& tokens : work) tokens = random.below(1ULL << random.below(40));
    const std::size_t workers = 1 + random.below(40);
    const std::size_t most = 1 + random.below(workers);
    const std::vector<Group> groups = schedule(work, workers, most);
    EXPECT_LE(groups.size(), most);
    std::vector<int> dealt(work.size());
    std::uint64_t reached = 0;
    for (const Group& group : groups) {
      EXPECT_EQ(group.workers.begin, reached);
      EXPECT_GT(group.workers.size(), 0U);
      reached = group.workers.end;
      for (const std::size_t job : group.jobs) ++dealt[job];
    }
    EXPECT_EQ(reached, workers);
    EXPECT_EQ(dealt, std::vector<int>(work.size(), 1));
  }
}

TEST(Schedule, NeedsNoMergingWithManyJobs) {
  const std::vector<Group> groups = schedule(std::vector<std::uint64_t>(12, 1000), 4, 4);
  ASSERT_EQ(groups.size(), 4U);
  for (const Group& group : groups) EXPECT_EQ(group.jobs.size(), 3U);
}

TEST(Schedule, SizesGroupsByTheirTokens) {
  const std::vector<Group> even = schedule(std::vector<std::uint64_t>{500, 500}, 8, 8);
  ASSERT_EQ(even.size(), 2U);
  EXPECT_EQ(even[0].workers.size(), 4U);
  const std::vector<Group> uneven = schedule(std::vector<std::uint64_t>{10, 1000, 10, 10}, 64, 64);
  EXPECT_EQ(uneven[0].jobs[0], 1U);
  EXPECT_GE(uneven[0].workers.size(), 60U);
}

}  // namespace
}  // namespace lexdrift::pipeline
