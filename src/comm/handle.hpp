#pragma once

#include <mpi.h>

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::comm {

// MPI's default error handler ends the job, so calls need no checks of their own.
struct Communicator::Handle {
  explicit Handle(MPI_Comm owned) : comm(owned) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { MPI_Comm_free(&comm); }

  MPI_Comm comm;
};

// Sleeps until the request is complete or the time is up, and says which.
bool wait_idly(MPI_Request& request, double seconds);

}  // namespace lexdrift::comm
