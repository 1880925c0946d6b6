#include "lexdrift/measure/neighbours.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/stop.hpp"
#include "support/vectors.hpp"

namespace lexdrift::measure {
namespace {

using testing::random_vectors;

void expect_exact(const std::vector<Neighbour>& lists, const Matrix& queries, const Matrix& vectors,
                  std::size_t k) {
  ASSERT_EQ(lists.size(), queries.rows() * k);
  for (std::size_t i = 0; i < queries.rows(); ++i) {
    const std::size_t skipped = &queries == &vectors ? i : vectors.rows();
    const auto ranking = testing::plain_ranking(queries.row(i), vectors, skipped);
    for (std::size_t n = 0; n < k; ++n) {
      ASSERT_EQ(lists[i * k + n].row, ranking[n].second) << "row " << i << ", place " << n;
      ASSERT_NEAR(lists[i * k + n].cosine, ranking[n].first, 1e-12);
    }
  }
}

void expect_exact(const Matrix& vectors, std::size_t k) {
  Threads threads(3);
  expect_exact(find_neighbours(vectors, k, threads), vectors, vectors, k);
}

TEST(Neighbours, EqualBruteForceAtOddSizes) {
  expect_exact(random_vectors(2, 3, 1), 1);
  expect_exact(random_vectors(21, 2, 2), 20);
  expect_exact(random_vectors(513, 33, 3), 100);
  expect_exact(random_vectors(1101, 17, 4), 20);
  expect_exact(random_vectors(100, 301, 5), 5);
}

TEST(Neighbours, AreExactWhereSixteenBitsCannotTellThemApart) {
  expect_exact(random_vectors(600, 24, 6, 50), 20);
}

TEST(Neighbours, TiesGoToTheLowerRow) {
  const Matrix kinds = random_vectors(3, 9, 7);
  Matrix vectors(600, 9);
  for (std::size_t i = 0; i < vectors.rows(); ++i) {
    std::ranges::copy(kinds.row(i % 3), vectors.row(i).begin());
  }
  expect_exact(vectors, 20);
}

TEST(Neighbours, LengthsDoNotMatter) {
  Matrix vectors = random_vectors(70, 5, 8);
  for (float& value : vectors.row(3)) value *= 1e-30F;
  for (float& value : vectors.row(4)) value *= 1e30F;
  std::ranges::fill(vectors.row(5).subspan(1), 0);  // rounds to the largest 16-bit value
  expect_exact(vectors, 10);
}

TEST(Neighbours, AreTheSameForAnyThreadsAndParts) {
  const Matrix vectors = random_vectors(1100, 12, 9);
  Threads one(1);
  Threads four(4);
  const std::vector<Neighbour> whole = find_neighbours(vectors, 20, one);
  EXPECT_EQ(find_neighbours(vectors, 20, four), whole);
  for (const std::size_t parts : {2, 8}) {  // there are only 6 tiles
    std::vector<Neighbour> merged(whole.size());
    for (std::size_t part = 0; part < parts; ++part) {
      merge_neighbours(merged, find_neighbours(vectors, 20, four, {part, parts}), 20);
    }
    EXPECT_EQ(merged, whole);
  }
}

TEST(Neighbours, OfQueriesEqualBruteForce) {
  const Matrix queries = random_vectors(530, 11, 10);
  const Matrix vectors = random_vectors(700, 11, 11);
  Threads threads(2);
  expect_exact(find_closest(queries, vectors, 4, threads), queries, vectors, 4);
}

TEST(Neighbours, RefuseAVectorWithoutDirection) {
  Matrix vectors = random_vectors(30, 4, 12);
  Threads threads(1);
  std::ranges::fill(vectors.row(7), 0);
  EXPECT_THROW(find_neighbours(vectors, 3, threads), Error);
  vectors.row(7)[0] = NAN;
  EXPECT_THROW(find_neighbours(vectors, 3, threads), Error);
}

void search_after_signal() {
  catch_stop_signals();
  std::raise(SIGUSR1);
  Threads threads(2);
  try {
    find_neighbours(random_vectors(30, 4, 13), 3, threads);
  } catch (const Stopped& stopped) {
    std::_Exit(stopped.exit_status());
  }
}

TEST(NeighboursDeathTest, StopOnRequest) {
  EXPECT_EXIT(search_after_signal(), ::testing::ExitedWithCode(75), "");
}

}  // namespace
}  // namespace lexdrift::measure
