#include "lexdrift/kernels/changes.hpp"

#include <gtest/gtest.h>

#include "support/instruction_sets.hpp"
#include "support/vectors.hpp"

namespace lexdrift::kernels {
namespace {

template <class Check>
void for_each_set_of_directions(const Check& check) {
  testing::on_each_instruction_set([&] {
    for (const std::size_t dim : {1, 7, 16, 33, 200}) {
      SCOPED_TRACE(dim);
      check(testing::random_vectors(kDirections, dim, 1), testing::random_vectors(3, dim, 2));
    }
  });
}

void expect_extent(const Extent& found, std::span<const float> vector, const Matrix& directions) {
  EXPECT_NEAR(found.squared, testing::plain_dot(vector, vector), 1e-4);
  for (std::size_t i = 0; i < kDirections; ++i) {
    EXPECT_NEAR(found.along[i], testing::plain_dot(vector, directions.row(i)), 1e-5);
  }
}

TEST(Changes, ExtentAndDifferenceEqualPlainArithmetic) {
  for_each_set_of_directions([](const Matrix& directions, const Matrix& rows) {
    expect_extent(extent(rows.data(), directions.data(), rows.stride()), rows.row(0), directions);
    Matrix sum = rows.clone();
    const Extent found = add_difference(sum.data(), rows.row(1).data(), rows.row(2).data(),
                                        directions.data(), rows.stride());
    std::vector<float> difference;
    for (std::size_t d = 0; d < rows.columns(); ++d) {
      difference.push_back(rows.row(1)[d] - rows.row(2)[d]);
      EXPECT_EQ(sum.row(0)[d], rows.row(0)[d] + difference.back());
    }
    expect_extent(found, difference, directions);
  });
}

TEST(Changes, SumsEqualPlainArithmetic) {
  for_each_set_of_directions([](const Matrix& directions, const Matrix& rows) {
    Coordinates amounts{};
    for (std::size_t i = 0; i < kDirections; ++i) amounts[i] = 0.1F * static_cast<float>(i) - 0.7F;
    Matrix sum = rows.clone();
    add(sum.data(), rows.row(1).data(), rows.stride());
    add_combination(sum.data(), 0.25F, rows.row(2).data(), amounts, directions.data(),
                    rows.stride());
    for (std::size_t d = 0; d < rows.columns(); ++d) {
      double expected = rows.row(0)[d] + rows.row(1)[d] + 0.25 * rows.row(2)[d];
      for (std::size_t i = 0; i < kDirections; ++i) expected += amounts[i] * directions.row(i)[d];
      EXPECT_NEAR(sum.row(0)[d], expected, 1e-5);
    }
  });
}

}  // namespace
}  // namespace lexdrift::kernels
