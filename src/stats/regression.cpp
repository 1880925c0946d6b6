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

using Design = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// Calls `visit(first, design)` for a few cases at a time, so that they stay in the cache. The
// design has a row for each case: 1, and its centred terms.
template <class Visit>
void for_each_design(const Cases& cases, const std::vector<float>& centres, const Visit& visit) {
  constexpr std::size_t kCasesAtOnce = 256;
  Design design;
  for (std::size_t first = 0; first < cases.size(); first += kCasesAtOnce) {
    const std::size_t width = cases.terms.size() / cases.size();
    design.resize(signed_size(std::min(kCasesAtOnce, cases.size() - first)),
                  signed_size(1 + centres.size()));
    const float* terms = cases.terms.data() + first * width;
    for (Eigen::Index i = 0; i < design.rows(); ++i, terms += width) {
      double* row = &design(i, 0);
      row[0] = 1;
      for (std::size_t t = 0; t < centres.size(); ++t) row[1 + t] = terms[t] - centres[t];
    }
    visit(signed_size(first), design);
  }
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
  const Eigen::Index side = signed_size(1 + terms);
  const auto count = static_cast<double>(cases.size());
  const Eigen::ArrayXd values =
      Eigen::Map<const Eigen::ArrayXf>(cases.values.data(), signed_size(cases.size()))
          .cast<double>();

  const Eigen::VectorXd logs = (values + values.mean() * 1e-6).log();
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(side, side);
  Eigen::VectorXd moments = Eigen::VectorXd::Zero(side);  // of the terms with the response
  for_each_design(cases, regression.centres, [&](Eigen::Index first, const Design& design) {
    gram.noalias() += design.transpose() * design;
    moments += design.transpose() * logs.segment(first, design.rows());
  });
  Eigen::MatrixXd ridged = gram;
  ridged.diagonal().tail(side - 1).array() += kRidge * count;
  const Eigen::MatrixXd whitening =
      ridged.llt().matrixL().solve(Eigen::MatrixXd::Identity(side, side));
  Eigen::VectorXd weights = whitening.transpose() * (whitening * moments);

  // With this link all cases weigh the same in every step of Fisher's scoring. The response is the
  // linear predictor + log(level) - 1 + ratio / level, and the first term is always 1.
  for (int step = 0; step < kScoringSteps; ++step) {
    Eigen::VectorXd of_ratios = Eigen::VectorXd::Zero(side);
    for_each_design(cases, regression.centres, [&](Eigen::Index first, const Design& design) {
      const Eigen::ArrayXd means = (design * weights).array().exp();
      const Eigen::VectorXd ratios =
          (values.segment(first, design.rows()) / means).min(kWildestRatio);
      of_ratios += design.transpose() * ratios;
    });
    const double level = of_ratios(0) / count;
    moments = gram * weights + (std::log(level) - 1) * gram.col(0) + of_ratios / level;
    weights = whitening.transpose() * (whitening * moments);
  }
  regression.weights = as_floats(weights);
  regression.whitening = as_floats(whitening);
  return regression;
}

std::vector<double> predict(const Regression& regression, const Cases& cases) {
  const Eigen::VectorXd weights =
      Eigen::Map<const Eigen::VectorXf>(regression.weights.data(),
                                        signed_size(regression.weights.size()))
          .cast<double>();
  Eigen::ArrayXd means(cases.size());
  for_each_design(cases, regression.centres, [&](Eigen::Index first, const Design& design) {
    means.segment(first, design.rows()) = (design * weights).array().exp();
  });
  return {means.begin(), means.end()};
}

std::vector<double> leverages(const Regression& regression, const Cases& cases) {
  const Eigen::Index side = signed_size(regression.weights.size());
  // Read by columns, it is transposed.
  const Eigen::MatrixXd whitening =
      Eigen::Map<const Eigen::MatrixXf>(regression.whitening.data(), side, side).cast<double>();
  Eigen::VectorXd squares(cases.size());
  Eigen::MatrixXd whitened;
  for_each_design(cases, regression.centres, [&](Eigen::Index first, const Design& design) {
    whitened.noalias() = design * whitening;
    squares.segment(first, design.rows()) = whitened.rowwise().squaredNorm();
  });
  return {squares.begin(), squares.end()};
}

}  // namespace lexdrift::stats
