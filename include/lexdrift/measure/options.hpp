#pragma once

#include <cstddef>

namespace lexdrift::measure {

inline constexpr std::size_t kMaxClosest = 1000;

struct Options {
  std::size_t closest = 20;  // the neighbours that CCS averages
};

}  // namespace lexdrift::measure
