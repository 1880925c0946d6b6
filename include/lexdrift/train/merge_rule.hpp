#pragma once

#include <cstddef>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/train/course.hpp"

namespace lexdrift::train {

// How the workers' changes to one row become one change. The plain mean would slow rare words down
// by the number of workers, and the plain sum would make frequent ones overshoot. So with S the
// sum of the changes and Q the sum of their squared lengths, the row moves by S min(1, g Q /
// |S|^2): unrelated changes add up, and repeated ones are averaged. The part along the other
// layer's mean vector is by far the stiffest, and is treated apart, with a smaller g.
class MergeRule {
 public:
  enum class Layer { kInput, kOutput };

  MergeRule(const Course& course, const Embeddings& model, Layer layer, std::size_t workers);

  // Looks at the other layer as it is now. Called before each merge.
  void aim();

  // A summary of any number of changes to a row: S, then the two parts of Q. It starts as zeros,
  // and summaries add up, so ranks can exchange them.
  std::size_t summary_floats() const { return stride_ + 2; }
  void add_change(float* summary, const float* copy, const float* original) const;
  void add_summary(float* summary, const float* other) const;
  void apply(float* row, const float* summary) const;

 private:
  const Matrix& other_;
  std::size_t stride_;
  float gain_across_;
  std::vector<std::size_t> sample_;  // rows of the other layer, drawn by how often they are used
  std::vector<float> direction_;
};

}  // namespace lexdrift::train
