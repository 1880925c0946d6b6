#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lexdrift/train/options.hpp"

namespace lexdrift::train {

// The components of random input vectors lie within ± this, over the dimension.
inline constexpr double kStart = 4;

// How long and how fast one model learns.
struct Pace {
  std::size_t epochs = 1;
  double alpha = 0;
  double start = kStart;
  bool refines = false;  // a base, which it moves little
};

struct Paces {
  Pace base;
  Pace slice;  // the same for every slice, or their measures could not be compared
};

// Resolves the options that are `auto`, from the tokens of the corpus and of its slices.
Paces choose_paces(const Options& options, std::uint64_t corpus_tokens,
                   std::span<const std::uint64_t> slice_tokens);

}  // namespace lexdrift::train
