#pragma once

#include <cstddef>
#include <vector>

namespace lexdrift::train {

// The algebra of dim x dim matrices, row-major. It is apart from its users to keep Eigen's
// compile time in one file.
using Square = std::vector<double>;

// The orthogonal matrix that is closest to `matrix`.
Square nearest_orthogonal(const Square& matrix, std::size_t dim);

struct Balance {
  Square forward;  // the symmetric A for which A first A = A^-1 second A^-1
  Square inverse;
};

// For two Gram matrices, which may be singular but not zero.
Balance balance_of(const Square& first, const Square& second, std::size_t dim);

}  // namespace lexdrift::train
