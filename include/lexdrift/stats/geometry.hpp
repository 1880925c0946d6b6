#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/matrix.hpp"

namespace lexdrift::stats {

// What the nulls need to know of the base.
//
// A slice fits its own noise mostly along directions in which words hardly differ, while a change
// of sense runs along those in which they do. So a move is tested by its shift: its squared length,
// with each principal direction of the base weighted by the square of its variance.
struct Geometry {
  std::vector<float> axes;    // dim x dim; a column is a direction, times the root of its weight
  std::vector<float> length;  // of each word's vector: a long one turns less
  std::vector<float> load;    // the squared length of each word's unit vector, so weighted
};

// Row i of `base` is word i, and words come by falling count.
Geometry geometry_of(const Matrix& base, std::span<const std::uint64_t> counts);

// The squared length of each row, weighted as `axes` say.
std::vector<float> weighted_squares(std::span<const float> axes, const Matrix& rows);

}  // namespace lexdrift::stats
