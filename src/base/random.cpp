#include "lexdrift/base/random.hpp"

#include <xxhash.h>

#include <bit>
#include <utility>

namespace lexdrift {

std::uint64_t derive_seed(std::uint64_t seed, std::string_view key) {
  return derive_seed(seed, XXH3_64bits(key.data(), key.size()));
}

// A Feistel network permutes the next power of four; repeating it leads back into [0, size).
std::uint64_t shuffled(std::uint64_t index, std::uint64_t size, std::uint64_t seed) {
  constexpr std::uint64_t kRounds = 6;
  const auto half = static_cast<unsigned>((std::bit_width(size) + 1) / 2);
  const std::uint64_t mask = (std::uint64_t{1} << half) - 1;
  do {
    std::uint64_t left = index >> half;
    std::uint64_t right = index & mask;
    for (std::uint64_t round = 0; round < kRounds; ++round) {
      left ^= derive_seed(seed, right * kRounds + round) & mask;
      std::swap(left, right);
    }
    index = (left << half) | right;
  } while (index >= size);
  return index;
}

}  // namespace lexdrift
