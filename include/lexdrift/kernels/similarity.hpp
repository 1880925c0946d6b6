#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace lexdrift::kernels {

// Summed in double precision. The spans have the same length, and need no alignment.
double dot(std::span<const float> a, std::span<const float> b);

// Vectors of 16-bit integers are packed in groups of this many. A group holds the first two
// components of each of its vectors, then the next two of each, and so on; two components are one
// 32-bit value. Groups start on a cache line.
inline constexpr std::size_t kGroupVectors = 16;
// The columns of a Panel: one for each bit of a mask.
inline constexpr std::size_t kPanelColumns = 64;

// The dot products of some packed rows with kPanelColumns packed columns. They must fit 32 bits.
struct Panel {
  const std::int32_t* rows = nullptr;
  std::size_t row_count = 0;  // whole groups
  const std::int32_t* columns = nullptr;
  std::size_t pairs = 0;  // of components in a vector
  const std::int32_t* row_floors = nullptr;
  const std::int32_t* column_floors = nullptr;

  std::int32_t* scores = nullptr;  // row r and column c are at r * kPanelColumns + c
  // For each row, bit c is set if that score is above the row's floor, or the column's.
  std::uint64_t* above_row_floor = nullptr;
  std::uint64_t* above_column_floor = nullptr;
};

void score_panel(const Panel& panel);

// A value that at least `k` of the scores reach. Either at most one more does, or it is within
// `precision` of the k-th largest.
std::int32_t reached_by(std::span<const std::int32_t> scores, std::size_t k,
                        std::int32_t precision);

// Rounds the values times `scale`, which must fit. Returns the length of the change that this made.
double round_scaled(std::span<const float> values, double scale, std::int16_t* rounded);

}  // namespace lexdrift::kernels
