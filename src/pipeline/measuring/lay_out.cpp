#include "lexdrift/pipeline/lay_out.hpp"

#include "lexdrift/map/tsne.hpp"
#include "pipeline/measuring/measure_slice.hpp"

namespace lexdrift::pipeline {

std::vector<float> lay_out(const Matrix& vectors, double perplexity, std::uint64_t seed,
                           Threads& threads, const comm::Communicator& ranks) {
  std::vector<map::Near> neighbours;
  if (const std::size_t k = map::neighbours_needed(vectors.rows(), perplexity); k != 0) {
    for (const auto& [cosine, row] : find_neighbours(ranks, threads, vectors, k)) {
      neighbours.push_back({static_cast<std::uint32_t>(row), static_cast<float>(cosine)});
    }
  }
  if (!ranks.leads()) return {};
  return map::tsne(vectors, neighbours, perplexity, seed, threads);
}

}  // namespace lexdrift::pipeline
