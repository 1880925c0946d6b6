#include "lexdrift/pipeline/noise_floor.hpp"

#include <cmath>

#include "lexdrift/pipeline/stored_null.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr const char* kFloorExpected = "/null/dynamism/expected";
constexpr const char* kFloorExcess = "/null/dynamism/excess";
constexpr const char* kFloorZ = "/null/dynamism/z";
constexpr const char* kFloorLogP = "/null/dynamism/log_p";  // p can be too small for a float

}  // namespace

void NoiseFloorFit::add_slice(std::span<const float> ccs, std::span<const float> counts,
                              const ArraySource& planes) {
  real_.add_slice(ccs, counts, planes(clumping_path(0)));
  for (std::size_t number = 1; number <= controls_.size(); ++number) {
    controls_[number - 1].add_slice(planes(control_ccs_path(number)),
                                    planes(control_count_path(number)),
                                    planes(clumping_path(number)));
  }
}

store::Arrays noise_floor_arrays(std::span<const stats::Verdict> verdicts) {
  store::Arrays arrays;
  for (const auto& [value, expected, z, p] : verdicts) {
    arrays[kFloorExpected].push_back(static_cast<float>(expected));
    arrays[kFloorExcess].push_back(static_cast<float>(value - expected));
    arrays[kFloorZ].push_back(static_cast<float>(z));
    arrays[kFloorLogP].push_back(static_cast<float>(std::log(p)));
  }
  return arrays;
}

std::vector<stats::Verdict> read_noise_floor(const ArraySource& arrays) {
  const std::vector<float> expected = arrays(kFloorExpected);
  const std::vector<float> excess = arrays(kFloorExcess);
  const std::vector<float> z = arrays(kFloorZ);
  const std::vector<float> log_p = arrays(kFloorLogP);
  std::vector<stats::Verdict> verdicts(expected.size());
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    verdicts[i] = {double{expected[i]} + excess[i], expected[i], z[i], std::exp(double{log_p[i]})};
  }
  return verdicts;
}

}  // namespace lexdrift::pipeline
