#pragma once

#include <cstddef>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/train/course.hpp"

namespace lexdrift::train {

// How the workers' changes to one row become one change. The plain mean would slow rare words down
// by the number of workers, and the plain sum would make frequent ones overshoot. So with S the
// sum of the changes and Q the sum of their squared lengths, the row moves by S min(1, g Q / S^2):
// unrelated changes add up, and repeated ones are averaged. Workers repeat each other most where
// the loss is stiffest, so this is done apart in four bands of directions, from the other layer's
// mean to those that the other layer hardly uses.
class MergeRule {
 public:
  enum class Layer { kInput, kOutput };
  static constexpr std::size_t kBands = 4;

  MergeRule(const Course& course, const Embeddings& model, Layer layer, std::size_t workers);

  // Looks at the other layer as it is now. Called before each merge.
  void aim();

  // A summary of any number of changes to a row: S, Q in each band, and their number. It starts as
  // zeros, and summaries add up, so ranks can exchange them.
  std::size_t summary_floats() const { return stride_ + kBands + 1; }
  void add_change(float* summary, const float* copy, const float* original) const;
  void add_summary(float* summary, const float* other) const;
  // A lone change is applied as it is.
  void apply(float* row, const float* summary) const;

 private:
  const Matrix& other_;
  std::size_t stride_;
  float gain_;
  std::vector<std::size_t> sample_;  // rows of the other layer, drawn by how often they are used
  Matrix directions_;
};

}  // namespace lexdrift::train
