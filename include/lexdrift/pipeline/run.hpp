#pragma once

#include <cstddef>

#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/pipeline/options.hpp"

namespace lexdrift::pipeline {

enum class Stage { kPrepare, kTrain, kMeasure, kMap };

// Runs the stages up to `last`, leaving out what is finished. `cores` is this rank's share, which
// counts where the options set no threads. Collective.
void run_job(Options options, Stage last, const comm::Communicator& world, std::size_t cores);

}  // namespace lexdrift::pipeline
