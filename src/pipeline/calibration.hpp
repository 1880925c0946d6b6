#pragma once

#include <cstddef>

#include "pipeline/estimate.hpp"

namespace lexdrift::pipeline {

// Times a little of each stage's real work on this machine, with `cores` of them busy, in a few
// seconds and about a gigabyte at most.
Speeds calibrate(const Workload& workload, const Options& options, std::size_t cores);

}  // namespace lexdrift::pipeline
