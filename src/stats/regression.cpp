#include "stats/regression.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>

namespace lexdrift::stats {
namespace {

using Rows = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

constexpr int kScoringSteps = 8;
// Terms that say the same share a weight, and one that varies by less than 0.01 gets little.
constexpr double kRidge = 1e-4;
// A value counts as no more than so many times its prediction.
constexpr double kWildestRatio = 30;

Eigen::Index signed_size(std::size_t size) { return static_cast<Eigen::Index>(size); }

// A row for each case: 1, and its centred terms.
Eigen::MatrixXd design_of(const Cases& cases, const std::vector<float>& centres) {
  Eigen::MatrixXd design(cases.size(), 1 + centres.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const float* terms = &cases.terms[i * (cases.terms.size() / cases.size())];
    design(signed_size(i), 0) = 1;
    for (std::size_t t = 0; t < centres.size(); ++t) {
      design(signed_size(i), signed_size(1 + t)) = terms[t] - centres[t];
    }
  }
  return design;
}

std::vector<float> centres_of(const Cases& cases, std::size_t terms) {
  std::vector<double> sums(terms);
  const std::size_t width = cases.terms.size() / cases.size();
  for (std::size_t i = 0; i < cases.size(); ++i) {
    for (std::size_t t = 0; t < terms; ++t) sums[t] += cases.terms[i * width + t];
  }
  for (double& sum : sums) sum /= static_cast<double>(cases.size());
  return {sums.begin(), sums.end()};
}

template <class Dense>
std::vector<float> as_floats(const Dense& dense) {
  const Rows rows = dense.template cast<float>();
  return {rows.data(), rows.data() + rows.size()};
}

}  // namespace

Regression regress(const Cases& cases, std::size_t terms) {
  Regression regression{.centres = centres_of(cases, terms)};
  const Eigen::MatrixXd design = design_of(cases, regression.centres);
  const Eigen::ArrayXd values =
      Eigen::Map<const Eigen::ArrayXf>(cases.values.data(), design.rows()).cast<double>();

  Eigen::MatrixXd gram = design.transpose() * design;
  gram.diagonal().tail(signed_size(terms)).array() += kRidge * static_cast<double>(cases.size());
  const Eigen::MatrixXd whitening =
      gram.llt().matrixL().solve(Eigen::MatrixXd::Identity(gram.rows(), gram.cols()));
  const auto least_squares = [&](const Eigen::VectorXd& response) -> Eigen::VectorXd {
    return whitening.transpose() * (whitening * (design.transpose() * response));
  };

  // With this link all cases weigh the same in every step of Fisher's scoring.
  Eigen::VectorXd weights = least_squares((values + values.mean() * 1e-6).log().matrix());
  for (int step = 0; step < kScoringSteps; ++step) {
    const Eigen::ArrayXd logs = (design * weights).array();
    const Eigen::ArrayXd ratios = (values / logs.exp()).min(kWildestRatio);
    const double level = ratios.mean();
    weights = least_squares((logs + std::log(level) + ratios / level - 1).matrix());
  }
  regression.weights = as_floats(weights);
  regression.whitening = as_floats(whitening);
  return regression;
}

std::vector<double> predict(const Regression& regression, const Cases& cases) {
  const Eigen::Map<const Eigen::VectorXf> weights(regression.weights.data(),
                                                  signed_size(regression.weights.size()));
  const Eigen::ArrayXd means =
      (design_of(cases, regression.centres) * weights.cast<double>()).array().exp();
  return {means.begin(), means.end()};
}

std::vector<double> leverages(const Regression& regression, const Cases& cases) {
  const Eigen::Index side = signed_size(regression.weights.size());
  // Read by columns, it is transposed.
  const Eigen::MatrixXd whitening =
      Eigen::Map<const Eigen::MatrixXf>(regression.whitening.data(), side, side).cast<double>();
  const Eigen::MatrixXd whitened = design_of(cases, regression.centres) * whitening;
  const Eigen::VectorXd squares = whitened.rowwise().squaredNorm();
  return {squares.begin(), squares.end()};
}

}  // namespace lexdrift::stats
