#include "map/affinities.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lexdrift::map {

// Bisection on the logarithm of the steepness, since entropy falls as that rises.
void calibrate(std::span<const Near> list, double perplexity, std::span<float> shares) {
  constexpr int kMostSteps = 30;
  constexpr double kTolerance = 1e-3;  // in nats
  double low = -8;
  double high = 16;
  double sum = 0;
  for (int step = 0; step < kMostSteps; ++step) {
    const double middle = (low + high) / 2;
    const auto steepness = static_cast<float>(std::exp(middle));
    double energy = 0;
    sum = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
      const float exponent = steepness * (list[0].cosine - list[i].cosine);
      shares[i] = std::exp(-std::min(exponent, 30.0F));  // which keeps clear of subnormal numbers
      sum += shares[i];
      energy += shares[i] * exponent;
    }
    const double excess = std::log(sum) + energy / sum - std::log(perplexity);
    if (std::abs(excess) < kTolerance) break;
    (excess > 0 ? low : high) = middle;
  }
  for (float& value : shares) value /= static_cast<float>(sum);
}

Affinities::Affinities(std::span<const Near> neighbours, std::size_t rows, double perplexity,
                       Threads& threads) {
  const std::size_t k = neighbours.size() / rows;
  std::vector<float> shares(neighbours.size());
  threads.run([&](std::size_t thread) {
    const Range mine = share(rows, thread, threads.size());
    for (std::size_t row = mine.begin; row < mine.end; ++row) {
      calibrate(neighbours.subspan(row * k, k), perplexity, std::span(shares).subspan(row * k, k));
    }
  });

  // Each share goes to both of its rows; a pair of mutual neighbours then has two to add up.
  struct Link {
    std::uint32_t other;
    float weight;
  };
  std::vector<std::size_t> ends(rows, k);
  for (const Near& near : neighbours) ++ends[near.row];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
  std::vector<Link> links(2 * neighbours.size());
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    const float weight = shares[i] / static_cast<float>(2 * rows);
    links[ends[i / k]++] = {neighbours[i].row, weight};
    links[ends[neighbours[i].row]++] = {static_cast<std::uint32_t>(i / k), weight};
  }
  std::vector<std::size_t> place(rows, SIZE_MAX);  // of each other row's last link
  for (std::size_t row = 0, at = 0; row < rows; ++row) {
    for (; at < ends[row]; ++at) {
      const auto [other, weight] = links[at];
      if (place[other] == SIZE_MAX || place[other] < starts_.back()) {
        place[other] = others_.size();
        others_.push_back(other);
        weights_.push_back(0);
      }
      weights_[place[other]] += weight;
    }
    starts_.push_back(round_up(others_.size(), kernels::kForceLanes));
    others_.resize(starts_.back());
    weights_.resize(starts_.back());
  }
}

}  // namespace lexdrift::map
