#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/kernels/forces.hpp"
#include "lexdrift/map/tsne.hpp"

namespace lexdrift::map {

// t-SNE's symmetric matrix P, which sums to 1.
class Affinities {
 public:
  Affinities(std::span<const Near> neighbours, std::size_t rows, double perplexity,
             Threads& threads);

  kernels::Links links() const { return {starts_.data(), others_.data(), weights_.data()}; }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<std::uint32_t> others_;
  std::vector<float> weights_;
};

// Shares that fall exponentially with distance, sum to 1, and have that perplexity.
void calibrate(std::span<const Near> list, double perplexity, std::span<float> shares);

}  // namespace lexdrift::map
