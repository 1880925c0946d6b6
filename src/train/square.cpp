#include "train/square.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace lexdrift::train {
namespace {

using Dense = Eigen::MatrixXd;

// Added to a Gram matrix's eigenvalues, as a share of their sum. It outweighs the rounding of
// the float products, so directions that neither layer uses are left as they are.
constexpr double kRidge = 1e-6;

// Eigen is column-major, so both of these transpose.
Dense load(const Square& values, std::size_t dim) {
  const auto n = static_cast<Eigen::Index>(dim);
  return Eigen::Map<const Dense>(values.data(), n, n);
}
Square save(const Dense& matrix) { return {matrix.data(), matrix.data() + matrix.size()}; }

Dense product(const Dense& left, const Dense& right) { return left * right; }

Dense with_ridge(const Dense& rounded) {
  Dense gram = (rounded + rounded.transpose()) / 2;
  gram.diagonal().array() += kRidge * gram.trace();
  return gram;
}

// A positive definite matrix, ready to be raised to any power.
class Powers {
 public:
  explicit Powers(const Dense& matrix) : solver_(matrix) {}

  Dense operator()(double exponent) const {
    const Eigen::VectorXd scales = solver_.eigenvalues().array().pow(exponent);
    return product(solver_.eigenvectors() * scales.asDiagonal(),
                   solver_.eigenvectors().transpose());
  }

 private:
  Eigen::SelfAdjointEigenSolver<Dense> solver_;
};

}  // namespace

// It is U V^T of the singular value decomposition. V comes from M^T M, and U from a QR
// decomposition of M V, which is orthogonal also where M is singular. Eigen's JacobiSVD takes ten
// times as long, for each slice.
Square nearest_orthogonal(const Square& matrix, std::size_t dim) {
  const Dense m = load(matrix, dim);
  const Eigen::SelfAdjointEigenSolver<Dense> solver(product(m.transpose(), m));
  const Dense v = solver.eigenvectors().rowwise().reverse();
  const Eigen::HouseholderQR<Dense> qr(product(m, v));
  Dense u = qr.householderQ();
  for (Eigen::Index i = 0; i < u.cols(); ++i) {
    if (qr.matrixQR()(i, i) < 0) u.col(i) *= -1;
  }
  return save(product(u, v.transpose()));
}

// A^2 = F^-1/2 (F^1/2 S F^1/2)^1/2 F^-1/2.
Balance balance_of(const Square& first, const Square& second, std::size_t dim) {
  const auto sandwich = [](const Dense& outer, const Dense& inner) {
    return product(product(outer, inner), outer);
  };
  const Powers f(with_ridge(load(first, dim)));
  const Powers middle(sandwich(f(0.5), with_ridge(load(second, dim))));
  const Powers a_squared(sandwich(f(-0.5), middle(0.5)));
  return {save(a_squared(0.5)), save(a_squared(-0.5))};
}

}  // namespace lexdrift::train
