#pragma once

#include <cstddef>

namespace lexdrift::map {

inline constexpr std::size_t kMaxWords = 1'000'000;
inline constexpr double kLeastPerplexity = 2;
inline constexpr double kMaxPerplexity = 300;

struct Options {
  std::size_t words = 30'000;  // --map-words: the most frequent so many; 0 makes no map
  double perplexity = 30;      // --perplexity
};

}  // namespace lexdrift::map
