#include "lexdrift/stats/null.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "lexdrift/base/random.hpp"
#include "lexdrift/stats/interval.hpp"

namespace lexdrift::stats {
namespace {

double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(1 - random.uniform()));
  return radius * std::cos(2 * std::numbers::pi * random.uniform());
}

double true_mean(double x) { return std::exp(-3 + x - 0.5 * x * x); }

// Log-normal, with a spread that grows with x. One term is constant, and one repeats another.
Cases made_cases(std::size_t count, float from, float to, std::uint64_t seed) {
  Random random(seed);
  Cases cases;
  for (std::size_t i = 0; i < count; ++i) {
    const float x = from + (to - from) * random.uniform();
    const double spread = 0.25 * std::exp(0.4 * x);
    cases.values.push_back(
        static_cast<float>(true_mean(x) * std::exp(spread * (normal(random) - spread / 2))));
    cases.terms.insert(cases.terms.end(), {x, x * x, 7, 2 * x});
  }
  return cases;
}

Null fitted(const Cases& cases) { return fit_null(cases, 2).value_or(Null()); }

double share_below(const std::vector<Verdict>& verdicts, double level) {
  const auto count = std::ranges::count_if(verdicts, [&](const Verdict& v) { return v.p < level; });
  return static_cast<double>(count) / static_cast<double>(verdicts.size());
}

TEST(Null, RecoversTheMeanAndGivesUniformPInEveryPartOfItsRange) {
  const Null null = fitted(made_cases(30'000, -1, 1, 1));
  for (const float from : {-1.F, -0.25F, 0.5F}) {
    const Cases cases = made_cases(40'000, from, from + 0.5F, 2);
    const std::vector<Verdict> verdicts = judge(null, cases);
    EXPECT_NEAR(verdicts[0].expected / true_mean(cases.terms[0]), 1, 0.02);
    EXPECT_NEAR(share_below(verdicts, 0.5), 0.5, 0.04);
    EXPECT_NEAR(share_below(verdicts, 0.05), 0.05, 0.008);
    EXPECT_LT(share_below(verdicts, 1e-4), 2e-4);
  }
}

TEST(Null, PFallsSmoothlyFromOneIntoTheTail) {
  const Null null = fitted(made_cases(2000, -1, 1, 1));
  Cases cases;
  for (int step = 0; step < 2000; ++step) {
    cases.values.push_back(static_cast<float>(step) * 2e-4F);
    cases.terms.insert(cases.terms.end(), {0, 0, 7, 0});
  }
  const std::vector<Verdict> verdicts = judge(null, cases);
  EXPECT_EQ(verdicts.front().p, 1);
  for (std::size_t i = 1; i < verdicts.size(); ++i) {
    ASSERT_LE(verdicts[i].p, verdicts[i - 1].p);
    ASSERT_GT(verdicts[i].p, 0.7 * verdicts[i - 1].p);
  }
  EXPECT_LT(verdicts.back().p, 1e-6);
}

TEST(Null, IsUnsureFarFromItsCases) {
  const Null null = fitted(made_cases(2000, -1, 1, 1));
  const auto z_of_triple = [&](float constant) {
    Cases one{{1}, {0, 0, constant, 0}};
    one.values[0] = static_cast<float>(3 * judge(null, one)[0].expected);
    return judge(null, one)[0].z;
  };
  EXPECT_GT(z_of_triple(7), 4);
  EXPECT_LT(z_of_triple(10), 1);
}

TEST(Null, IsNotFittedToFewCasesOrEqualOnes) {
  EXPECT_FALSE(fit_null(made_cases(kLeastCases - 1, -1, 1, 1), 2));
  Cases cases = made_cases(2000, -1, 1, 1);
  std::ranges::fill(cases.values, 0);
  EXPECT_FALSE(fit_null(cases, 2));
}

TEST(QValues, AreBenjaminiAndHochbergs) {
  const std::vector<double> q = q_values(std::vector{0.04, kNoValue, 0.001, 0.03, 0.9});
  EXPECT_DOUBLE_EQ(q[0], 0.04 * 4 / 3);
  EXPECT_TRUE(std::isnan(q[1]));
  EXPECT_DOUBLE_EQ(q[2], 0.004);
  EXPECT_DOUBLE_EQ(q[3], q[0]);
  EXPECT_DOUBLE_EQ(q[4], 0.9);
}

TEST(PredictionIntervals, CoverAnotherSampleNineTimesInTenWhateverTheReplicatesLevel) {
  const PredictionIntervals intervals(6);
  Random random(1);
  int covered = 0;
  for (int trial = 0; trial < 10'000; ++trial) {
    std::vector<double> replicates(6, kNoValue);
    for (std::size_t i = 0; i < 4; ++i) replicates[i] = 0.3 + 0.01 * normal(random);
    const auto [low, high] = intervals.around(1 + 0.01 * normal(random), replicates, Scale::kSum);
    const double other = 1 + 0.01 * normal(random);
    covered += low <= other && other <= high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 9000, 100);
  EXPECT_TRUE(std::isnan(intervals.around(0, std::vector{0.1, kNoValue}, Scale::kCosine).low));
}

}  // namespace
}  // namespace lexdrift::stats
