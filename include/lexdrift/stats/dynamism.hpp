#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "lexdrift/stats/geometry.hpp"
#include "lexdrift/stats/null.hpp"

namespace lexdrift::stats {

// The way of all words through a row of slices, real or dealt.
class Histories {
 public:
  explicit Histories(std::size_t words) : sums_(words) {}

  // By word. A CCS of NaN marks a word that the slice lacks, and which so has no dynamism.
  void add_slice(std::span<const float> ccs, std::span<const float> counts,
                 std::span<const float> clumping);

  // Adds every `step`th word that has a dynamism, and returns those words.
  std::vector<std::size_t> add_cases(const Geometry& geometry, std::size_t step,
                                     Cases& cases) const;

 private:
  struct Sums {
    double dynamism = 0;
    double ccs = 0;
    double log_count = 0;
    double log_clumping = 0;
    double log_count_steps = 0;
    double last_ccs = 0;
    double last_log_count = 0;
  };
  std::vector<Sums> sums_;
  std::size_t slices_ = 0;
};

// Each word's dynamism, beside that of like words in the same slices of the controls. Empty where
// the controls have too few words.
std::vector<Verdict> judge_dynamism(const Histories& real, std::span<const Histories> controls,
                                    const Geometry& geometry);

}  // namespace lexdrift::stats
