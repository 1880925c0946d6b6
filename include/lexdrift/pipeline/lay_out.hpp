#pragma once

#include <cstdint>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::pipeline {

// x and y of each vector, by t-SNE from its exact neighbours. All ranks hold `vectors` and share
// the search; rank 0 does the rest and gets the result, which depends on neither ranks nor threads.
std::vector<float> lay_out(const Matrix& vectors, double perplexity, std::uint64_t seed,
                           Threads& threads, const comm::Communicator& ranks = {});

}  // namespace lexdrift::pipeline
