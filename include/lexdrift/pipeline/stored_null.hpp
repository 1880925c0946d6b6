#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "lexdrift/stats/change.hpp"
#include "lexdrift/store/parts.hpp"

// The null as lexdrift.h5 holds it, for its writer and its readers.
namespace lexdrift::pipeline {

// Notes of a run.
inline constexpr const char* kDealtNote = "dealt";     // "documents" or "blocks"
inline constexpr const char* kNoNullNote = "no_null";  // why there is none

inline constexpr const char* kNullGroup = "/null";

// These have a value for each slice and word. Control 0 is the real slices, which have only the
// last; it is NaN throughout for a slice that the null does not cover.
std::string control_ccs_path(std::size_t control);
std::string control_count_path(std::size_t control);
std::string clumping_path(std::size_t control);

// Of its files; `number` counts from 1.
std::string replicate_name(std::size_t number);

// A word's use in a slice, from arrays by word.
class Uses {
 public:
  Uses(std::vector<float> counts, std::vector<float> clumping, float tokens);

  stats::Use operator[](WordId word) const { return {counts_[word], clumping_[word], tokens_}; }
  const std::vector<float>& counts() const { return counts_; }
  const std::vector<float>& clumping() const { return clumping_; }

  // What the null takes for the size of a real slice, and of its controls.
  static float tokens_of(const std::vector<float>& counts);

 private:
  std::vector<float> counts_;
  std::vector<float> clumping_;
  float tokens_;
};

struct StoredNull {
  stats::Geometry geometry;
  stats::MoveNull between_slices;
  stats::MoveNull from_base;

  // Calls `visit(path, array)` for each of its arrays, to write or to fill it.
  void for_each_array(const std::function<void(const std::string&, std::vector<float>&)>& visit);
};

}  // namespace lexdrift::pipeline
