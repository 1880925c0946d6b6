#include "lexdrift/stats/geometry.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "lexdrift/kernels/product.hpp"
#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::stats {
namespace {

constexpr std::size_t kWordsForAxes = 100'000;
constexpr std::size_t kRowsAtOnce = 1024;
// The first twentieth of the directions weigh the same, or a few would decide every test.
constexpr std::size_t kDirectionsPerLeadingOne = 20;

Eigen::VectorXd unit_row(const Matrix& matrix, std::size_t row) {
  const auto size = static_cast<Eigen::Index>(matrix.columns());
  return Eigen::Map<const Eigen::VectorXf>(matrix.row(row).data(), size)
      .cast<double>()
      .normalized();
}

// Of the unit vectors, each weighted by the root of its count.
Eigen::MatrixXd covariance_of(const Matrix& base, std::span<const std::uint64_t> counts) {
  const auto dim = static_cast<Eigen::Index>(base.columns());
  const std::size_t words = std::min(base.rows(), kWordsForAxes);
  Eigen::MatrixXd squares = Eigen::MatrixXd::Zero(dim, dim);
  Eigen::VectorXd sum = Eigen::VectorXd::Zero(dim);
  double total = 0;
  for (std::size_t first = 0; first < words; first += kRowsAtOnce) {
    Eigen::MatrixXd columns(dim, std::min(kRowsAtOnce, words - first));
    for (Eigen::Index i = 0; i < columns.cols(); ++i) {
      const std::size_t word = first + static_cast<std::size_t>(i);
      const double root = std::pow(static_cast<double>(counts[word]), 0.25);
      columns.col(i) = root * unit_row(base, word);
      sum += root * columns.col(i);
      total += root * root;
    }
    squares.noalias() += columns * columns.transpose();
  }
  return (squares - sum * sum.transpose() / total) / total;
}

std::vector<float> axes_of(const Eigen::MatrixXd& covariance) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(covariance);
  const Eigen::Index dim = covariance.rows();
  const Eigen::Index leading = dim / static_cast<Eigen::Index>(kDirectionsPerLeadingOne);
  Eigen::VectorXd roots =
      solver.eigenvalues().cwiseMin(solver.eigenvalues()(dim - std::max<Eigen::Index>(leading, 1)));
  // So scaled, the shift of a move in a random direction is its distance: half its square.
  roots = roots.normalized() * std::sqrt(static_cast<double>(dim) / 2);
  const Eigen::MatrixXf axes =
      (roots.asDiagonal() * solver.eigenvectors().transpose()).cast<float>();
  return {axes.data(), axes.data() + axes.size()};
}

}  // namespace

Geometry geometry_of(const Matrix& base, std::span<const std::uint64_t> counts) {
  Geometry geometry{.axes = axes_of(covariance_of(base, counts))};
  geometry.load = weighted_squares(geometry.axes, base);
  for (std::size_t word = 0; word < base.rows(); ++word) {
    const double square = kernels::dot(base.row(word), base.row(word));
    geometry.length.push_back(static_cast<float>(std::sqrt(square)));
    geometry.load[word] /= static_cast<float>(square);
  }
  return geometry;
}

std::vector<float> weighted_squares(std::span<const float> axes, const Matrix& rows) {
  const std::size_t dim = rows.columns();
  Matrix right(dim, dim);
  for (std::size_t i = 0; i < dim; ++i) std::copy_n(&axes[i * dim], dim, right.row(i).begin());
  Matrix product(kRowsAtOnce, dim);
  std::vector<float> squares;
  for (std::size_t first = 0; first < rows.rows(); first += kRowsAtOnce) {
    const std::size_t count = std::min(kRowsAtOnce, rows.rows() - first);
    kernels::multiply({rows.row(first).data(), count, dim, rows.stride()}, right.data(),
                      right.stride(), product.data());
    for (std::size_t i = 0; i < count; ++i) {
      squares.push_back(static_cast<float>(kernels::dot(product.row(i), product.row(i))));
    }
  }
  return squares;
}

}  // namespace lexdrift::stats
