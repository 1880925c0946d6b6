#include "lexdrift/kernels/sgns.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/instruction_sets.hpp"
#include "support/vectors.hpp"

namespace lexdrift::kernels {
namespace {

// A step on seeded rows, beside the same step in plain float64.
class StepTrial {
 public:
  // With few rows, the same one stands several times.
  StepTrial(bool shared, std::size_t dim, std::size_t targets, std::size_t rows)
      : shared_(shared),
        targets_(targets),
        before_(testing::random_vectors(2 * rows, dim, dim + targets)),
        after_(before_.clone()) {
    Random random(targets);
    const std::size_t padded = round_up(targets, kTargetTile);
    for (std::size_t c = 0; c < kCentres; ++c) centres_.push_back(c % rows);
    for (std::size_t t = 0; t < padded * (shared ? 1 : kCentres); ++t) {
      outputs_.push_back(rows + t % rows);
    }
    weights_.resize(padded * kCentres);
    for (std::size_t pair = 0; pair < targets * kCentres; ++pair) {
      weights_[pair] = pair % 7 == 3 ? 0 : 4 * random.uniform() - 2;
    }
  }

  void check(float rate, double tolerance) {
    std::vector<float> scores(weights_.size());
    const std::vector<float*> centres = pointers(centres_);
    const std::vector<float*> outputs = pointers(outputs_);
    (shared_ ? step_on_shared_rows
             : step_on_own_rows)({centres.data(), outputs.data(), targets_, weights_.data(),
                                  scores.data(), before_.columns(), rate, outputs});
    std::vector<double> expected(before_.data(),
                                 before_.data() + before_.rows() * before_.stride());
    for (std::size_t pair = 0; pair < targets_ * kCentres; ++pair) {
      const std::size_t centre = centres_[pair % kCentres];
      const std::size_t output = outputs_[shared_ ? pair / kCentres : pair];
      const double score = testing::plain_dot(before_.row(centre), before_.row(output));
      const double weight = weights_[pair];
      const double factor = rate * weight / (1 + std::exp(weight > 0 ? score : -score));
      ASSERT_NEAR(scores[pair], score, targets_ > 8 ? 0.01 : 1e-5) << pair;
      for (std::size_t d = 0; d < before_.columns(); ++d) {
        expected[centre * before_.stride() + d] += factor * before_.row(output)[d];
        expected[output * before_.stride() + d] += factor * before_.row(centre)[d];
      }
    }
    for (std::size_t i = 0; i < expected.size(); ++i) {
      ASSERT_NEAR(after_.data()[i], expected[i], tolerance) << i;
    }
  }

 private:
  std::vector<float*> pointers(const std::vector<std::size_t>& rows) {
    std::vector<float*> found(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) found[i] = after_.row(rows[i]).data();
    return found;
  }

  bool shared_;
  std::size_t targets_;
  Matrix before_;
  Matrix after_;
  std::vector<std::size_t> centres_;
  std::vector<std::size_t> outputs_;
  std::vector<float> weights_;
};

template <class Check>
void for_each_step_shape(const Check& check) {
  testing::on_each_instruction_set([&] {
    for (const std::size_t dim : {1, 3, 8, 17, 33, 50, 63, 65, 100, 200, 301}) {
      for (const bool shared : {true, false}) {
        SCOPED_TRACE(::testing::Message() << "dim " << dim << ", shared " << shared);
        check(shared, dim);
      }
    }
  });
}

TEST(Step, EqualsPlainGradientDescent) {
  for_each_step_shape([](bool shared, std::size_t dim) {
    for (const std::size_t targets : {1, 5, 8})
      StepTrial(shared, dim, targets, 32).check(0.1F, 1e-6);
  });
}

// Later pairs then see earlier changes, which is an effect of the rate's square.
TEST(Step, KeepsEveryChangeOfManyTargetsAndOfRepeatedRows) {
  for_each_step_shape([](bool shared, std::size_t dim) {
    StepTrial(shared, dim, 37, 160).check(1e-4F, 3e-6);
    StepTrial(shared, dim, 8, 3).check(1e-3F, 5e-5);
  });
}

TEST(Step, StaysFiniteAtHugeScores) {
  testing::on_each_instruction_set([] {
    Matrix rows(2, 1);
    rows.row(0)[0] = 100;
    rows.row(1)[0] = -100;
    const std::vector<float*> centres(kCentres, rows.row(0).data());
    const std::vector<float*> outputs(kTargetTile, rows.row(1).data());
    std::vector<float> weights(kTargetTile * kCentres);
    std::vector<float> scores(weights.size());
    weights[0] = 1;   // as wrong as can be: the whole rate
    weights[1] = -1;  // as right as can be: nothing
    step_on_shared_rows(
        {centres.data(), outputs.data(), 1, weights.data(), scores.data(), 1, 0.01F, {}});
    EXPECT_NEAR(rows.row(0)[0], 99, 1e-4);
    EXPECT_NEAR(rows.row(1)[0], -99, 1e-4);
  });
}

}  // namespace
}  // namespace lexdrift::kernels
