#pragma once

#include <cstddef>

namespace lexdrift::kernels {

// Arithmetic on the changes that workers made to a row. All arrays hold `stride` floats, which is a
// multiple of 16, and need no alignment.

struct Extent {
  float along = 0;    // a vector's dot product with the direction
  float squared = 0;  // its squared length
};

// sum += copy - original. Returns the extent of that difference.
Extent add_difference(float* sum, const float* copy, const float* original, const float* direction,
                      std::size_t stride);

// sum += addend.
void add(float* sum, const float* addend, std::size_t stride);

Extent extent(const float* vector, const float* direction, std::size_t stride);

// row += a * x + b * y.
void add_scaled(float* row, float a, const float* x, float b, const float* y, std::size_t stride);

}  // namespace lexdrift::kernels
