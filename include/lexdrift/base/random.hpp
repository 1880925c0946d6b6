#pragma once

#include <cstdint>
#include <string_view>

namespace lexdrift {

// SplitMix64. Unlike <random>'s distributions it gives the same numbers with every library, and a
// stream is cheap to start, so work is seeded by what it is rather than by who does it.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  // In [0, n).
  std::uint64_t below(std::uint64_t n) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * n) >> 64);
  }

  // In [0, 1).
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

 private:
  std::uint64_t state_;
};

// The seed of an unrelated stream, for the part of a job that `key` names.
inline std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t key) {
  return Random(Random(seed).next() ^ key).next();
}
std::uint64_t derive_seed(std::uint64_t seed, std::string_view key);

// Where `index` goes in a seeded shuffle of [0, size). It takes no memory, however large the size.
std::uint64_t shuffled(std::uint64_t index, std::uint64_t size, std::uint64_t seed);

}  // namespace lexdrift
