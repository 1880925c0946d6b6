#pragma once

#include <cstddef>
#include <vector>

#include "lexdrift/stats/null.hpp"

namespace lexdrift::stats {

// A gamma regression with a log link, on the first `terms` terms.
Regression regress(const Cases& cases, std::size_t terms);

std::vector<double> predict(const Regression& regression, const Cases& cases);

// The variance of each prediction, over that of a value. It grows as the terms leave those of the
// fitted cases behind.
std::vector<double> leverages(const Regression& regression, const Cases& cases);

}  // namespace lexdrift::stats
