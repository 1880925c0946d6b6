#pragma once

#include <cstddef>
#include <span>

#include "lexdrift/base/matrix.hpp"

namespace lexdrift::train {

// The loss of a row curves most along the rows of the other layer that it meets. Given a sample of
// those, this returns kernels::kDirections rows: the sample's mean, and then roughly its principal
// directions, largest first. They are orthonormal, or zero where there is no further direction.
Matrix stiff_directions(const Matrix& layer, std::span<const std::size_t> sample);

}  // namespace lexdrift::train
