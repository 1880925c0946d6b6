#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lexdrift/stats/null.hpp"

namespace lexdrift::stats {

struct Interval {
  double low = kNoValue;
  double high = kNoValue;
};

enum class Scale { kCosine, kSum, kDistance };

// Where another sample of the same size would put a value nine times in ten. Replicates repeat
// documents, which shifts their level, so they give only the width. It takes two that are not NaN.
class PredictionIntervals {
 public:
  explicit PredictionIntervals(std::size_t replicates);

  Interval around(double value, std::span<const double> replicates, Scale scale) const;

 private:
  std::vector<double> factors_;  // of the standard deviation, by the number of replicates
};

}  // namespace lexdrift::stats
