#pragma once

#include <cstddef>
#include <span>

#include "lexdrift/base/buffer.hpp"

namespace lexdrift {

// Floats in a cache line, and in the widest vector register.
inline constexpr std::size_t kLineFloats = 16;

constexpr std::size_t round_up(std::size_t n, std::size_t step) {
  return (n + step - 1) / step * step;
}

// Asks for floats that will soon be read. The CPU follows a long run by itself, once it has begun.
inline void prefetch(std::span<const float> values) {
  constexpr std::size_t kMostFloats = 32 * kLineFloats;
  for (std::size_t i = 0; i < values.size() && i < kMostFloats; i += kLineFloats) {
    __builtin_prefetch(&values[i], 0, 2);
  }
}

// A row-major matrix of floats, zero at first. Each row starts on a cache line and is padded with
// zeros to `stride()`, so kernels need no remainder loops. Writers keep the padding zero.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows), columns_(columns), memory_(rows * stride() * sizeof(float)) {}

  Matrix clone() const;
  // Drops the rows from this one on.
  void truncate(std::size_t rows) { rows_ = rows; }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t stride() const { return round_up(columns_, kLineFloats); }

  float* data() { return static_cast<float*>(memory_.data()); }
  const float* data() const { return static_cast<const float*>(memory_.data()); }
  std::span<float> row(std::size_t i) { return {data() + i * stride(), columns_}; }
  std::span<const float> row(std::size_t i) const { return {data() + i * stride(), columns_}; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  Buffer memory_;
};

}  // namespace lexdrift
