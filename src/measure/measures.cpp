#include "lexdrift/measure/measures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::measure {

double inverse_length(std::span<const float> vector) {
  const double square = kernels::dot(vector, vector);
  if (!std::isfinite(square) || square == 0) {
    throw Error("a vector is zero or not finite, so it has no cosines; train with a lower --alpha");
  }
  return 1 / std::sqrt(square);
}

double cosine(std::span<const float> a, std::span<const float> b) {
  return cosine(kernels::dot(a, b), inverse_length(a), inverse_length(b));
}

double distance(std::span<const float> a, std::span<const float> b) {
  return std::ranges::equal(a, b) ? 0 : std::max(0.0, 1 - cosine(a, b));
}

// The cosines of a unit vector to all rows add up to its dot product with their sum.
std::vector<float> full_specificity(const Matrix& vectors) {
  std::vector<double> sum(vectors.columns());
  for (std::size_t i = 0; i < vectors.rows(); ++i) {
    const std::span<const float> row = vectors.row(i);
    const double scale = inverse_length(row);
    for (std::size_t d = 0; d < row.size(); ++d) sum[d] += row[d] * scale;
  }
  std::vector<float> fcs(vectors.rows());
  const auto others = static_cast<double>(vectors.rows() - 1);
  for (std::size_t i = 0; i < vectors.rows(); ++i) {
    const std::span<const float> row = vectors.row(i);
    const double all = std::transform_reduce(sum.begin(), sum.end(), row.begin(), 0.0);
    fcs[i] = static_cast<float>((all * inverse_length(row) - 1) / others);
  }
  return fcs;
}

std::vector<float> closest_specificity(std::span<const Neighbour> lists, std::size_t k) {
  std::vector<float> ccs(lists.size() / k);
  for (std::size_t i = 0; i < ccs.size(); ++i) {
    double sum = 0;
    for (const Neighbour& neighbour : lists.subspan(i * k, k)) sum += neighbour.cosine;
    ccs[i] = static_cast<float>(sum / static_cast<double>(k));
  }
  return ccs;
}

void Dynamism::add_slice(std::vector<float> ccs) {
  const std::vector<float>& before = previous_.empty() ? ccs : previous_;
  for (std::size_t i = 0; i < sums_.size(); ++i) {
    sums_[i] += std::abs(static_cast<double>(ccs[i]) - before[i]);
  }
  previous_ = std::move(ccs);
}

std::vector<float> typicality(std::span<const std::uint64_t> slice_counts,
                              std::span<const std::uint64_t> corpus_counts) {
  const auto total = [](std::span<const std::uint64_t> counts) {
    return static_cast<double>(std::reduce(counts.begin(), counts.end()));
  };
  const double slice_total = total(slice_counts);
  const double corpus_total = total(corpus_counts);
  std::vector<float> values(slice_counts.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (slice_counts[i] == 0) continue;
    const double p = static_cast<double>(slice_counts[i]) / slice_total;
    const double q = static_cast<double>(corpus_counts[i]) / corpus_total;
    values[i] = static_cast<float>(p * std::log2(p / q));
  }
  return values;
}

}  // namespace lexdrift::measure
