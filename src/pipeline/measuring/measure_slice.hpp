#pragma once

#include <cstddef>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/measure/neighbours.hpp"
#include "lexdrift/store/parts.hpp"

namespace lexdrift::pipeline {

// measure::find_neighbours, shared among ranks that all hold `vectors`. Rank 0 gets the result.
std::vector<measure::Neighbour> find_neighbours(const comm::Communicator& ranks, Threads& threads,
                                                const Matrix& vectors, std::size_t k);

// Likewise collective. `base` has no words in a run without one, and only rank 0 reads it.
store::SliceMeasures measure_slice(const comm::Communicator& ranks, Threads& threads,
                                   const Embeddings& slice, const Embeddings& base,
                                   std::size_t closest);

}  // namespace lexdrift::pipeline
