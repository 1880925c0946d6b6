#include "lexdrift/base/threads.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <stdexcept>

namespace lexdrift {
namespace {

TEST(Share, CutsWithoutGapsAlsoWhereAProductWouldOverflow) {
  for (const std::uint64_t size : {std::uint64_t{0}, std::uint64_t{2}, ~std::uint64_t{0}}) {
    std::uint64_t reached = 0;
    for (std::uint64_t part = 0; part < 7; ++part) {
      const Range range = share(size, part, 7);
      EXPECT_EQ(range.begin, reached);
      EXPECT_LE(range.size(), size / 7 + 1);
      reached = range.end;
    }
    EXPECT_EQ(reached, size);
  }
}

TEST(Threads, VisitEachItemOnce) {
  Threads threads(4);
  std::vector<std::atomic<int>> visits(1000);
  threads.for_each(visits.size(), [&](std::size_t item, std::size_t) { ++visits[item]; });
  for (const auto& count : visits) EXPECT_EQ(count, 1);
}

TEST(Threads, RethrowAndGoOnWorking) {
  Threads threads(3);
  const auto fail_on_the_last = [](std::size_t thread) {
    if (thread == 2) throw std::runtime_error("failed");
  };
  EXPECT_THROW(threads.run(fail_on_the_last), std::runtime_error);
  std::atomic<std::size_t> seen = 0;
  threads.run([&](std::size_t thread) { seen |= 1U << thread; });
  EXPECT_EQ(seen, 7U);
}

}  // namespace
}  // namespace lexdrift
