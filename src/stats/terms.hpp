#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace lexdrift::stats {

// Appends the product of each feature from `first` on with itself and with each one before it.
inline void add_products(std::span<const float> features, std::size_t first,
                         std::vector<float>& terms) {
  for (std::size_t i = first; i < features.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) terms.push_back(features[i] * features[j]);
  }
}

}  // namespace lexdrift::stats
