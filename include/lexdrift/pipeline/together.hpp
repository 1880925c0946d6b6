#pragma once

#include <functional>

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::pipeline {

// Runs `work`, which makes no collective call, on every rank. If it throws on any, all ranks throw
// the lowest one's error, and so the job ends in good order rather than by MPI_Abort.
void together(const comm::Communicator& world, const std::function<void()>& work);

// Likewise for work that rank 0 does for all.
void on_leader(const comm::Communicator& world, const std::function<void()>& work);

}  // namespace lexdrift::pipeline
