#include "lexdrift/map/tsne.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <vector>

#include "map/affinities.hpp"
#include "map/tree.hpp"
#include "support/vectors.hpp"

namespace lexdrift::map {
namespace {

std::vector<Near> plain_lists(const Matrix& vectors, std::size_t k) {
  std::vector<Near> lists;
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    const auto ranking = testing::plain_ranking(vectors.row(row), vectors, row);
    for (const auto& [cosine, other] : std::span(ranking).first(k)) {
      lists.push_back({static_cast<std::uint32_t>(other), static_cast<float>(cosine)});
    }
  }
  return lists;
}

TEST(Affinities, AreTheSymmetricMeanOfSharesWithThePerplexity) {
  constexpr std::size_t kRows = 70;
  constexpr std::size_t kNear = 21;
  const std::vector<Near> lists = plain_lists(testing::random_vectors(kRows, 9, 1), kNear);
  std::vector<double> expected(kRows * kRows);
  for (std::size_t row = 0; row < kRows; ++row) {
    const auto list = std::span(lists).subspan(row * kNear, kNear);
    std::vector<float> shares(kNear);
    calibrate(list, 7, shares);
    double entropy = 0;
    for (std::size_t i = 0; i < kNear; ++i) {
      entropy -= shares[i] * std::log(shares[i]);
      expected[row * kRows + list[i].row] += shares[i] / (2.0 * kRows);
      expected[list[i].row * kRows + row] += shares[i] / (2.0 * kRows);
    }
    EXPECT_NEAR(std::exp(entropy), 7, 0.01);
  }
  Threads threads(3);
  const Affinities affinities(lists, kRows, 7, threads);
  const kernels::Links links = affinities.links();
  double total = 0;
  for (std::size_t row = 0; row < kRows; ++row) {
    for (std::size_t at = links.starts[row]; at < links.starts[row + 1]; ++at) {
      expected[row * kRows + links.others[at]] -= links.weights[at];
      total += links.weights[at];
    }
  }
  EXPECT_NEAR(total, 1, 1e-6);
  for (const double left : expected) EXPECT_NEAR(left, 0, 1e-8);
}

TEST(Tree, IsCloseToTheSumOverAllPairsSortedOrNot) {
  Threads threads(2);
  for (const std::size_t size : {2, 16, 17, 33, 1501}) {
    for (const float width : {1e-3F, 3.0F, 100.0F}) {
      Random random(size);
      std::vector<Point> points(size);
      for (Point& p : points)
        p = {width * random.uniform() * random.uniform(), width * random.uniform()};
      Tree tree(size);
      if (size != 33) tree.sort(points);
      std::vector<Point> pushes(size);
      const double all_q = tree.repel(points, pushes, threads);

      double expected_q = 0;
      double error = 0;
      double strength = 0;
      for (std::size_t i = 0; i < size; ++i) {
        double x = 0;
        double y = 0;
        for (const Point& other : points) {
          const double dx = points[i].x - other.x;
          const double dy = points[i].y - other.y;
          const double q = 1 / (1 + dx * dx + dy * dy);
          x += q * q * dx;
          y += q * q * dy;
          expected_q += &other == &points[i] ? 0 : q;
        }
        error += std::hypot(pushes[i].x - x, pushes[i].y - y);
        strength += std::hypot(x, y);
      }
      EXPECT_NEAR(all_q / expected_q, 1, 0.02) << size << " points within " << width;
      EXPECT_LT(error / strength, 0.04) << size << " points within " << width;
    }
  }
}

TEST(Tsne, GivesTheSameBitsOnAnyThreadsAndOthersForAnotherSeed) {
  const Matrix vectors = testing::random_vectors(600, 7, 2);
  const std::vector<Near> lists = plain_lists(vectors, neighbours_needed(600, 10));
  Threads one(1);
  Threads three(3);
  const std::vector<float> positions = tsne(vectors, lists, 10, 1, one);
  EXPECT_EQ(positions, tsne(vectors, lists, 10, 1, three));
  EXPECT_NE(positions, tsne(vectors, lists, 10, 2, one));
}

TEST(Tsne, PlacesVectorsThatAreAllAlike) {
  Threads threads(1);
  for (const std::size_t rows : {1, 2, 3, 120}) {
    Matrix vectors(rows, 1);
    for (std::size_t i = 0; i < rows; ++i) vectors.row(i)[0] = 2;
    const std::vector<Near> lists = plain_lists(vectors, neighbours_needed(rows, 30));
    const std::vector<float> positions = tsne(vectors, lists, 30, 1, threads);
    EXPECT_EQ(positions.size(), 2 * rows);
    for (const float value : positions) EXPECT_TRUE(std::isfinite(value));
  }
}

}  // namespace
}  // namespace lexdrift::map
