#pragma once

#include <cstdint>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/kernels/forces.hpp"

namespace lexdrift::map {

// The unit vectors along their first two principal axes, shrunk to a speck. From there the map
// keeps more of their large-scale order than from random points.
std::vector<kernels::Point> starting_points(const Matrix& vectors, std::uint64_t seed);

}  // namespace lexdrift::map
