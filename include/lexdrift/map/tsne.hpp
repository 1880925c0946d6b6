#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::map {

// One of a vector's closest others.
struct Near {
  std::uint32_t row;
  float cosine;
};

// How many of them `tsne` wants for each of so many vectors.
std::size_t neighbours_needed(std::size_t vectors, double perplexity);

// x and y of each vector, by t-SNE on cosine distances. `neighbours` has each row's list in turn,
// closest first. The result does not depend on the threads. Throws Stopped on request.
std::vector<float> tsne(const Matrix& vectors, std::span<const Near> neighbours, double perplexity,
                        std::uint64_t seed, Threads& threads);

}  // namespace lexdrift::map
