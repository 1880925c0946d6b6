#include "lexdrift/kernels/forces.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "lexdrift/base/random.hpp"
#include "support/instruction_sets.hpp"

namespace lexdrift::kernels {
namespace {

double student(double dx, double dy) { return 1 / (1 + dx * dx + dy * dy); }

TEST(Forces, RepulsionMatchesPlainSums) {
  Random random(1);
  Targets targets;
  for (float& x : targets.x) x = 9 * random.uniform();
  for (float& y : targets.y) y = 9 * random.uniform();
  std::vector<Mass> masses(37);
  for (Mass& mass : masses) mass = {9 * random.uniform(), 9 * random.uniform(), random.uniform()};
  testing::on_each_instruction_set([&] {
    const Repulsion sums = repel(targets, masses);
    for (std::size_t i = 0; i < kForceLanes; ++i) {
      double x = 0;
      double y = 0;
      double all = 0;
      for (const Mass& mass : masses) {
        const double q = student(targets.x[i] - mass.x, targets.y[i] - mass.y);
        x += mass.weight * q * q * (targets.x[i] - mass.x);
        y += mass.weight * q * q * (targets.y[i] - mass.y);
        all += mass.weight * q;
      }
      EXPECT_NEAR(sums.x[i], x, 1e-5);
      EXPECT_NEAR(sums.y[i], y, 1e-5);
      EXPECT_NEAR(sums.q[i], all, 1e-5);
    }
  });
}

TEST(Forces, AttractionMatchesPlainSumsForRowsOfAnyLength) {
  Random random(2);
  std::vector<Point> points(50);
  for (Point& point : points) point = {9 * random.uniform(), 9 * random.uniform()};
  const std::vector<std::size_t> starts{0, 16, 16, 64, 320, 1120};
  std::vector<std::uint32_t> others(starts.back());
  std::vector<float> weights(starts.back());
  for (std::uint32_t& other : others) other = static_cast<std::uint32_t>(random.below(50));
  for (float& weight : weights) weight = random.uniform();
  testing::on_each_instruction_set([&] {
    std::vector<Point> pulls(4);
    attract({starts.data(), others.data(), weights.data()}, points.data(), 1, pulls);
    for (std::size_t row = 1; row < 5; ++row) {
      double x = 0;
      double y = 0;
      for (std::size_t at = starts[row]; at < starts[row + 1]; ++at) {
        const double dx = points[row].x - points[others[at]].x;
        const double dy = points[row].y - points[others[at]].y;
        x += weights[at] * student(dx, dy) * dx;
        y += weights[at] * student(dx, dy) * dy;
      }
      EXPECT_NEAR(pulls[row - 1].x, x, 1e-4);
      EXPECT_NEAR(pulls[row - 1].y, y, 1e-4);
    }
  });
}

}  // namespace
}  // namespace lexdrift::kernels
