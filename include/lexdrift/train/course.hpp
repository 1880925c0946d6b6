#pragma once

#include <cstdint>

#include "lexdrift/base/text.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/train/options.hpp"
#include "lexdrift/train/pace.hpp"
#include "lexdrift/train/sampler.hpp"

namespace lexdrift::train {

// The training of one model on one text, as a row of numbered lessons. A lesson's blocks, rate and
// random numbers follow from its number alone. So any worker may take any lesson, and the number
// of the next one is all the state, beside the weights, that a checkpoint needs.
class Course {
 public:
  Course(const Text& text, const Options& options, Pace pace, std::uint64_t seed);

  const Text& text() const { return text_; }
  const Options& options() const { return options_; }
  const Sampler& sampler() const { return sampler_; }
  Pace pace() const { return pace_; }
  std::uint64_t seed() const { return seed_; }
  // Tokens of the vocabulary in one epoch.
  std::uint64_t tokens() const { return tokens_; }

  std::uint64_t lessons() const { return lessons_per_epoch_ * pace_.epochs; }
  // Each epoch visits every block once, in an order of its own.
  Range blocks(std::uint64_t lesson) const;
  float rate(std::uint64_t lesson) const;
  Random random(std::uint64_t lesson) const { return Random(derive_seed(seed_, lesson)); }

 private:
  const Text& text_;
  Options options_;
  Pace pace_;
  std::uint64_t seed_;
  Sampler sampler_;
  std::uint64_t tokens_;
  std::uint64_t lessons_per_epoch_;
};

}  // namespace lexdrift::train
