#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/stats/dynamism.hpp"
#include "lexdrift/store/parts.hpp"

// Dynamism's noise floor. lexdrift.h5 holds that over all slices, and a question fits any other.
namespace lexdrift::pipeline {

inline constexpr const char* kNoiseFloorGroup = "/null/dynamism";

// Gives an array by its path in lexdrift.h5.
using ArraySource = std::function<std::vector<float>(const std::string& path)>;

class NoiseFloorFit {
 public:
  NoiseFloorFit(std::size_t words, std::size_t controls)
      : real_(words), controls_(controls, real_) {}

  // By word: the next slice's CCS, the counts that it was trained on, and its planes of the null.
  void add_slice(std::span<const float> ccs, std::span<const float> counts,
                 const ArraySource& planes);

  // By word; empty where too few words are in all the slices.
  std::vector<stats::Verdict> judge(const stats::Geometry& geometry) const {
    return stats::judge_dynamism(real_, controls_, geometry);
  }

 private:
  stats::Histories real_;
  std::vector<stats::Histories> controls_;
};

store::Arrays noise_floor_arrays(std::span<const stats::Verdict> verdicts);
std::vector<stats::Verdict> read_noise_floor(const ArraySource& arrays);

}  // namespace lexdrift::pipeline
