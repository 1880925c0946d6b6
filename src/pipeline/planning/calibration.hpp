#pragma once

#include <cstddef>

#include "pipeline/planning/estimate.hpp"

namespace lexdrift::pipeline {

// Times a little of each stage's real work on one core, in a few seconds and under a gigabyte.
Speeds calibrate(const Workload& workload, const Options& options);

}  // namespace lexdrift::pipeline
