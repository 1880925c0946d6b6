#pragma once

#include <cmath>
#include <span>

#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::train {

// Gives a vector length 1, unless it is zero. Returns the length that it had.
inline double normalise(std::span<float> vector) {
  const double length = std::sqrt(kernels::dot(vector, vector));
  for (float& value : vector) value = length > 0 ? static_cast<float>(value / length) : 0;
  return length;
}

}  // namespace lexdrift::train
