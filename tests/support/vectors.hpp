#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/random.hpp"

// Seeded vectors, and plain float64 answers about them.
namespace lexdrift::testing {

// Components are uniform in centre +- 0.5.
inline Matrix random_vectors(std::size_t rows, std::size_t dim, std::uint64_t seed,
                             float centre = 0) {
  Matrix matrix(rows, dim);
  Random random(seed);
  for (std::size_t i = 0; i < rows; ++i) {
    for (float& value : matrix.row(i)) value = centre + random.uniform() - 0.5F;
  }
  return matrix;
}

inline double plain_dot(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (std::size_t d = 0; d < a.size(); ++d) sum += static_cast<double>(a[d]) * b[d];
  return sum;
}

inline double plain_cosine(std::span<const float> a, std::span<const float> b) {
  return plain_dot(a, b) / std::sqrt(plain_dot(a, a) * plain_dot(b, b));
}

// The cosine and number of each row but `skipped`, closest first, with ties to the lower row.
inline std::vector<std::pair<double, std::size_t>> plain_ranking(std::span<const float> query,
                                                                 const Matrix& vectors,
                                                                 std::size_t skipped) {
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t row = 0; row < vectors.rows(); ++row) {
    if (row != skipped) ranking.emplace_back(plain_cosine(query, vectors.row(row)), row);
  }
  std::stable_sort(ranking.begin(), ranking.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  return ranking;
}

}  // namespace lexdrift::testing
