#pragma once

#include <cstddef>

namespace lexdrift::kernels {

// A matrix in any layout: element (i, k) is data[i * row_step + k * column_step].
struct Strided {
  const float* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::size_t row_step = 0;
  std::size_t column_step = 1;
};

// product = left * right. The rows of `right` and `product` are `stride` floats, aligned and padded
// as in a Matrix. Eigen would do this at the build's instruction set, a tenth of the speed.
void multiply(const Strided& left, const float* right, std::size_t stride, float* product);

}  // namespace lexdrift::kernels
