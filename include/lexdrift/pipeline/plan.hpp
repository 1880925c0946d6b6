#pragma once

#include <cstddef>
#include <string>

#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/pipeline/options.hpp"

namespace lexdrift::pipeline {

// Says what a run would take. It prepares the corpus first, unless its sizes are assumed.
// Collective; only rank 0 gets the text.
std::string plan_job(Options options, const comm::Communicator& world, std::size_t cores);

}  // namespace lexdrift::pipeline
