#include "lexdrift/kernels/product.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/product.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
constexpr std::size_t kRows = 4;
constexpr std::size_t kColumns = 3;

// A tile that would pass the edge repeats the last row or column instead.
HWY_INLINE void multiply_tile(const Strided& left, const float* right, std::size_t stride,
                              float* product, std::size_t first_row, std::size_t first_column) {
  std::size_t rows[kRows];
  std::size_t columns[kColumns];
  for (std::size_t i = 0; i < kRows; ++i) rows[i] = std::min(first_row + i, left.rows - 1);
  for (std::size_t j = 0; j < kColumns; ++j) {
    columns[j] = std::min(first_column + j * kLanes, stride - kLanes);
  }
  hn::Vec<decltype(kTag)> sums[kRows * kColumns];
  for (auto& sum : sums) sum = hn::Zero(kTag);
  for (std::size_t k = 0; k < left.columns; ++k) {
#pragma GCC unroll 12
    for (std::size_t n = 0; n < kRows * kColumns; ++n) {
      const float factor = left.data[rows[n / kColumns] * left.row_step + k * left.column_step];
      sums[n] = hn::MulAdd(hn::Set(kTag, factor),
                           hn::Load(kTag, right + k * stride + columns[n % kColumns]), sums[n]);
    }
  }
#pragma GCC unroll 12
  for (std::size_t n = 0; n < kRows * kColumns; ++n) {
    hn::Store(sums[n], kTag, product + rows[n / kColumns] * stride + columns[n % kColumns]);
  }
}

}  // namespace

void multiply(const Strided& left, const float* right, std::size_t stride, float* product) {
  for (std::size_t column = 0; column < stride; column += kColumns * kLanes) {
    for (std::size_t row = 0; row < left.rows; row += kRows) {
      multiply_tile(left, right, stride, product, row, column);
    }
  }
}

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(multiply);

void multiply(const Strided& left, const float* right, std::size_t stride, float* product) {
  HWY_DYNAMIC_DISPATCH(multiply)(left, right, stride, product);
}

}  // namespace lexdrift::kernels
#endif
