#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "lexdrift/train/options.hpp"

namespace lexdrift::train {

// How long and how fast one model learns.
struct Pace {
  std::size_t epochs = 1;
  double alpha = 0;
  bool refines = false;  // a base, which it moves little
};

struct Paces {
  Pace base;
  Pace slice;  // the same for every slice, or their measures could not be compared
};

// The components of random input vectors lie within ± this, for a course of so many epochs.
double start_reach(const Options& options, std::size_t epochs);

// Resolves the options that are `auto`, from the tokens of the corpus and of its slices.
Paces choose_paces(const Options& options, std::uint64_t corpus_tokens,
                   std::span<const std::uint64_t> slice_tokens);

}  // namespace lexdrift::train
