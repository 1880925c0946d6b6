#include "lexdrift/train/merge_rule.hpp"

#include <gtest/gtest.h>

#include "support/made_text.hpp"

namespace lexdrift::train {
namespace {

// The output layer uses the first 16 of 40 axes, and its mean lies on axis 0.
class MergeRuleTest : public ::testing::Test {
 protected:
  static constexpr std::size_t kDim = 40;
  static constexpr float kGain = 1.145F;  // of four workers

  // What the rule makes of changes of 1, each along one axis.
  std::vector<float> merged(const std::vector<std::size_t>& axes) {
    const testing::MadeText text({}, std::vector<std::uint64_t>(64, 100));
    const Course course(text, {.dim = kDim}, {}, 1);
    Embeddings model{{}, 1, Matrix(64, kDim), Matrix(64, kDim)};
    for (std::size_t row = 0; row < 60; ++row) {
      model.output.row(row)[0] = 1;
      model.output.row(row)[1 + row / 4] = row % 2 == 0 ? 1 : -1;
    }
    MergeRule rule(course, model, MergeRule::Layer::kInput, 4);
    rule.aim();
    std::vector<float> summary(rule.summary_floats());
    Matrix row(1, kDim);
    for (const std::size_t axis : axes) {
      Matrix copy(1, kDim);
      copy.row(0)[axis] = 1;
      std::vector<float> own(summary.size());
      rule.add_change(own.data(), copy.data(), row.data());
      rule.add_summary(summary.data(), own.data());
    }
    rule.apply(row.data(), summary.data());
    return {row.row(0).begin(), row.row(0).end()};
  }
};

TEST_F(MergeRuleTest, AddsUpUnrelatedChanges) {
  const std::vector<float> change = merged({0, 20, 30, 39});
  for (std::size_t axis = 0; axis < kDim; ++axis) {
    EXPECT_NEAR(change[axis], axis == 0 || axis == 20 || axis == 30 || axis == 39 ? 1 : 0, 1e-4);
  }
}

TEST_F(MergeRuleTest, AveragesRepeatedChanges) {
  EXPECT_NEAR(merged({0, 0, 0, 0})[0], 1, 1e-4);
  EXPECT_NEAR(merged({20, 20, 20, 20})[20], kGain, 1e-4);
}

TEST_F(MergeRuleTest, DampsEachBandApart) {
  const std::vector<float> change = merged({0, 0, 0, 30});
  EXPECT_NEAR(change[0], 1, 1e-4);
  EXPECT_NEAR(change[30], 1, 1e-4);
}

}  // namespace
}  // namespace lexdrift::train
