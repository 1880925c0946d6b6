#include "lexdrift/kernels/product.hpp"

#include <gtest/gtest.h>

#include "support/instruction_sets.hpp"
#include "support/vectors.hpp"

namespace lexdrift::kernels {
namespace {

void check_product(const Strided& left, std::size_t columns) {
  const Matrix right = testing::random_vectors(left.columns, columns, 2);
  Matrix product(left.rows, columns);
  multiply(left, right.data(), right.stride(), product.data());
  for (std::size_t i = 0; i < left.rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      double expected = 0;
      for (std::size_t k = 0; k < left.columns; ++k) {
        expected += double{left.data[i * left.row_step + k * left.column_step]} * right.row(k)[j];
      }
      ASSERT_NEAR(product.row(i)[j], expected, 1e-5) << i << ", " << j;
    }
  }
}

TEST(Multiply, EqualsThePlainProductAlsoOfATranspose) {
  const Matrix left = testing::random_vectors(7, 21, 1);
  testing::on_each_instruction_set([&] {
    for (const std::size_t columns : {1, 15, 17, 48, 49, 101}) {
      check_product({left.data(), 7, 21, left.stride(), 1}, columns);
      check_product({left.data(), 21, 7, 1, left.stride()}, columns);
    }
  });
}

}  // namespace
}  // namespace lexdrift::kernels
