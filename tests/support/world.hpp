#pragma once

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::testing {

// All ranks of the test program. MPI starts at the first call.
const comm::Communicator& world();

}  // namespace lexdrift::testing
