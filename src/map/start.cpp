#include "map/start.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "lexdrift/base/random.hpp"
#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::map {
namespace {

using Axis = std::vector<float>;

void add_scaled(std::span<float> sum, std::span<const float> vector, double factor) {
  for (std::size_t d = 0; d < sum.size(); ++d) sum[d] += static_cast<float>(factor) * vector[d];
}

// 0 for a zero vector, such as the second axis of vectors that lie on a line.
double inverse_norm(std::span<const float> vector) {
  const double square = kernels::dot(vector, vector);
  return square > 0 ? 1 / std::sqrt(square) : 0;
}

// Some evenly spaced rows at length 1, less their mean.
Matrix centred_sample(const Matrix& vectors, Axis& mean) {
  constexpr std::size_t kMostRows = 2000;
  Matrix sample(std::min(vectors.rows(), kMostRows), vectors.columns());
  for (std::size_t i = 0; i < sample.rows(); ++i) {
    const std::span<const float> row = vectors.row(i * vectors.rows() / sample.rows());
    add_scaled(sample.row(i), row, inverse_norm(row));
    add_scaled(mean, sample.row(i), 1 / static_cast<double>(sample.rows()));
  }
  for (std::size_t i = 0; i < sample.rows(); ++i) add_scaled(sample.row(i), mean, -1);
  return sample;
}

// By power iteration, at right angles to `other`.
Axis principal_axis(const Matrix& sample, const Axis& other, Random& random) {
  constexpr int kSteps = 40;
  Axis axis(sample.columns());
  for (float& value : axis) value = random.uniform() - 0.5F;
  for (int step = 0; step < kSteps; ++step) {
    Axis next(axis.size());
    for (std::size_t i = 0; i < sample.rows(); ++i) {
      add_scaled(next, sample.row(i), kernels::dot(sample.row(i), axis));
    }
    add_scaled(next, other, -kernels::dot(next, other));
    std::ranges::fill(axis, 0);
    add_scaled(axis, next, inverse_norm(next));
  }
  return axis;
}

}  // namespace

std::vector<kernels::Point> starting_points(const Matrix& vectors, std::uint64_t seed) {
  constexpr double kScale = 1e-3;
  constexpr double kJitter = 1e-2;  // it parts equal vectors
  Random random(seed);
  Axis mean(vectors.columns());
  const Matrix sample = centred_sample(vectors, mean);
  const Axis first = principal_axis(sample, Axis(mean.size()), random);
  const Axis second = principal_axis(sample, first, random);
  std::vector<kernels::Point> points(vectors.rows());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto along = [&](const Axis& axis) {
      const std::span<const float> row = vectors.row(i);
      const double place = kernels::dot(row, axis) * inverse_norm(row) - kernels::dot(mean, axis);
      return static_cast<float>(kScale * (place + kJitter * (random.uniform() - 0.5)));
    };
    points[i] = {along(first), along(second)};
  }
  return points;
}

}  // namespace lexdrift::map
