#pragma once

#include "lexdrift/pipeline/options.hpp"
#include "pipeline/samples/samples.hpp"

namespace lexdrift::pipeline {

// Refuses options under which training would end well and give numbers that mean nothing. The
// samples must have found their shared words.
void check_training(const train::Options& options, const Samples& samples);

}  // namespace lexdrift::pipeline
