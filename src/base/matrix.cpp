#include "lexdrift/base/matrix.hpp"

#include <algorithm>

namespace lexdrift {

Matrix Matrix::clone() const {
  Matrix copy(rows_, columns_);
  std::copy_n(data(), rows_ * stride(), copy.data());
  return copy;
}

}  // namespace lexdrift
