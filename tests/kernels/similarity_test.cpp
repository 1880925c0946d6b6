#include "lexdrift/kernels/similarity.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "lexdrift/base/buffer.hpp"
#include "support/instruction_sets.hpp"
#include "support/vectors.hpp"

namespace lexdrift::kernels {
namespace {

TEST(Dot, EqualsAPlainSumAtAnyLengthAndAlignment) {
  const Matrix vectors = testing::random_vectors(2, 320, 1);
  testing::on_each_instruction_set([&] {
    for (const std::size_t size : {0, 1, 2, 7, 8, 9, 16, 17, 31, 200, 301}) {
      const auto a = vectors.row(0).subspan(1, size);
      const auto b = vectors.row(1).subspan(3, size);
      EXPECT_NEAR(dot(a, b), testing::plain_dot(a, b), 1e-13) << size;
    }
  });
}

TEST(RoundScaled, GivesTheNearestIntegersAndTheLengthOfTheirChange) {
  const Matrix vectors = testing::random_vectors(1, 320, 1);
  testing::on_each_instruction_set([&] {
    for (const std::size_t size : {1, 2, 7, 8, 9, 200, 301}) {
      const auto values = vectors.row(0).subspan(1, size);
      const double scale =
          32767.0 / std::abs(std::ranges::max(values, {}, [](float x) { return std::abs(x); }));
      std::vector<std::int16_t> rounded(size + 1, 7);
      const double error = round_scaled(values, scale, rounded.data());
      double square = 0;
      for (std::size_t i = 0; i < size; ++i) {
        ASSERT_EQ(rounded[i], std::lrint(values[i] * scale));
        square += std::pow(rounded[i] - values[i] * scale, 2);
      }
      EXPECT_NEAR(error, std::sqrt(square), 1e-9);
      EXPECT_EQ(rounded[size], 7);
    }
  });
}

TEST(ReachedBy, IsCloseBelowTheKthLargestScore) {
  constexpr std::int32_t kPrecision = 3;
  testing::on_each_instruction_set([&] {
    Random random(1);
    for (std::size_t size = 2; size < 70; ++size) {
      for (const std::int64_t spread : {std::int64_t{20}, std::int64_t{1} << 31}) {
        std::vector<std::int32_t> scores(size);
        for (auto& score : scores)
          score = static_cast<std::int32_t>(random.below(spread) - spread / 2);
        const std::size_t k = 1 + random.below(size - 1);
        const std::int32_t value = reached_by(scores, k, kPrecision);
        std::ranges::sort(scores, std::greater());
        ASSERT_LE(value, scores[k - 1]);
        ASSERT_TRUE(k + 1 == size || value > scores[k + 1] || scores[k - 1] - value <= kPrecision);
      }
    }
  });
}

// Random vectors of 16-bit integers, plain and packed.
struct IntegerVectors {
  IntegerVectors(std::size_t count, std::size_t pairs, Random& random)
      : plain(count, std::vector<std::int16_t>(2 * pairs)), memory(count * pairs * 4) {
    for (std::size_t i = 0; i < count; ++i) {
      for (auto& value : plain[i]) value = static_cast<std::int16_t>(random.below(4001) - 2000);
      for (std::size_t pair = 0; pair < pairs; ++pair) {
        const std::size_t slot = (i / kGroupVectors * pairs + pair) * kGroupVectors;
        std::memcpy(packed() + slot + i % kGroupVectors, &plain[i][2 * pair], 4);
      }
    }
  }
  std::int32_t* packed() const { return static_cast<std::int32_t*>(memory.data()); }

  std::vector<std::vector<std::int16_t>> plain;
  Buffer memory;
};

void check_panel(std::size_t row_count, std::size_t pairs) {
  Random random(pairs);
  const IntegerVectors rows(row_count, pairs, random);
  const IntegerVectors columns(kPanelColumns, pairs, random);
  std::vector<std::int32_t> expected(row_count * kPanelColumns);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (std::size_t d = 0; d < 2 * pairs; ++d) {
      expected[i] += rows.plain[i / kPanelColumns][d] * columns.plain[i % kPanelColumns][d];
    }
  }
  // Floors that some scores equal.
  const std::vector<std::int32_t> column_floors(expected.begin(), expected.begin() + kPanelColumns);
  std::vector<std::int32_t> row_floors(row_count);
  for (std::size_t r = 0; r < row_count; ++r) row_floors[r] = expected[r * kPanelColumns + 5];

  std::vector<std::int32_t> scores(expected.size());
  std::vector<std::uint64_t> above_row(row_count, ~0ULL);
  std::vector<std::uint64_t> above_column(row_count, ~0ULL);
  score_panel({rows.packed(), row_count, columns.packed(), pairs, row_floors.data(),
               column_floors.data(), scores.data(), above_row.data(), above_column.data()});
  ASSERT_EQ(scores, expected);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const std::size_t r = i / kPanelColumns;
    const std::size_t c = i % kPanelColumns;
    ASSERT_EQ((above_row[r] >> c & 1) != 0, expected[i] > row_floors[r]);
    ASSERT_EQ((above_column[r] >> c & 1) != 0, expected[i] > column_floors[c]);
  }
}

TEST(Panel, EqualsPlainProductsAndComparisons) {
  const auto check = [] {
    for (const std::size_t pairs : {1, 3, 17, 100}) {
      check_panel(kGroupVectors, pairs);
      check_panel(3 * kGroupVectors, pairs);
    }
  };
  testing::on_each_instruction_set(check);
  check();  // with VNNI where the CPU has it, for which this kernel alone is built
}

}  // namespace
}  // namespace lexdrift::kernels
