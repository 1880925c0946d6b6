#pragma once

#include <array>
#include <cstddef>

namespace lexdrift::kernels {

// Arithmetic on the changes that workers made to a row. All vectors hold `stride` floats, which is
// a multiple of 16, and need no alignment. `directions` are kDirections vectors in a row.
inline constexpr std::size_t kDirections = 16;
using Coordinates = std::array<float, kDirections>;

struct Extent {
  Coordinates along{};  // a vector's dot product with each direction
  float squared = 0;    // its squared length
};

Extent extent(const float* vector, const float* directions, std::size_t stride);

// sum += copy - original. Returns the extent of that difference.
Extent add_difference(float* sum, const float* copy, const float* original, const float* directions,
                      std::size_t stride);

// sum += addend.
void add(float* sum, const float* addend, std::size_t stride);

// row += scale * vector, and so much of each direction.
void add_combination(float* row, float scale, const float* vector, const Coordinates& amounts,
                     const float* directions, std::size_t stride);

}  // namespace lexdrift::kernels
