#include "train/stiffness.hpp"

#include <algorithm>
#include <vector>

#include "lexdrift/base/random.hpp"
#include "lexdrift/kernels/changes.hpp"
#include "lexdrift/kernels/product.hpp"
#include "train/normalise.hpp"

namespace lexdrift::train {
namespace {

using kernels::kDirections;

// Of subspace iteration. It starts afresh each time, so that a checkpoint needs nothing from here.
constexpr int kIterations = 6;

// Gram-Schmidt. The second pass removes what rounding left of the earlier directions, and finds a
// vector that was nothing else.
void orthonormalise(Matrix& vectors, Matrix& directions) {
  const std::size_t stride = directions.stride();
  std::fill_n(directions.data(), kDirections * stride, 0.F);
  for (std::size_t i = 0; i < kDirections; ++i) {
    const std::span vector = vectors.row(i);
    double length = 0;
    for (int pass = 0; pass < 2; ++pass) {
      kernels::Coordinates excess = kernels::extent(vector.data(), directions.data(), stride).along;
      for (float& amount : excess) amount = -amount;
      kernels::add_combination(vector.data(), 0, vector.data(), excess, directions.data(), stride);
      length = normalise(vector);
    }
    if (length > 0.5) std::ranges::copy(vector, directions.row(i).begin());
  }
}

}  // namespace

Matrix stiff_directions(const Matrix& layer, std::span<const std::size_t> sample) {
  Matrix rows(sample.size(), layer.columns());
  std::vector<kernels::Coordinates> shares(sample.size());
  Random random(0);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    std::ranges::copy(layer.row(sample[i]), rows.row(i).begin());
    for (float& share : shares[i]) share = random.uniform() - 0.5F;
  }
  Matrix sums(kDirections, layer.columns());
  Matrix directions(kDirections, layer.columns());
  for (int iteration = 0;; ++iteration) {
    for (kernels::Coordinates& share : shares) share[0] = 1;
    kernels::multiply({shares[0].data(), kDirections, sample.size(), 1, kDirections}, rows.data(),
                      rows.stride(), sums.data());
    orthonormalise(sums, directions);
    if (iteration == kIterations) return directions;
    for (std::size_t i = 0; i < sample.size(); ++i) {
      shares[i] = kernels::extent(rows.row(i).data(), directions.data(), rows.stride()).along;
    }
  }
}

}  // namespace lexdrift::train
