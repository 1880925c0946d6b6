#include "lexdrift/train/merge_rule.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "lexdrift/kernels/changes.hpp"
#include "train/stiffness.hpp"

namespace lexdrift::train {
namespace {

using Bands = std::array<float, MergeRule::kBands>;
// The band of each stiff direction. The last band is all that they leave.
constexpr std::array<std::size_t, kernels::kDirections> kBandOf{0, 1, 1, 1, 2, 2, 2, 2,
                                                                2, 2, 2, 2, 2, 2, 2, 2};

// For all bands but the mean's; the constants are measured. More gain trains rare words faster, and
// makes a row that every worker has trained to rest jitter more: at 2 it would swing ever wider.
// Skip-gram is held back by the jitter. The structured model's many output rows learn slowly.
float gain_for(Model model, std::size_t workers) {
  const auto count = static_cast<float>(workers);
  if (model == Model::kStructured) return std::min(1.3F, 1.1F + 0.04F * std::log2(count));
  return 0.77F + 0.75F / std::sqrt(count);
}

// So many rows have the stiff directions of all.
constexpr std::size_t kSampledRows = 1024;

float damping(float gain, float sum_of_squares, float square_of_sum) {
  const float limit = gain * std::max(sum_of_squares, 0.F);
  return square_of_sum > limit ? limit / square_of_sum : 1;
}

Bands squares_by_band(const kernels::Extent& extent) {
  Bands squares{};
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kBandOf.size(); ++i) {
    squares[kBandOf[i]] += extent.along[i] * extent.along[i];
  }
  squares.back() = extent.squared - std::accumulate(squares.begin(), squares.end(), 0.F);
  return squares;
}

}  // namespace

MergeRule::MergeRule(const Course& course, const Embeddings& model, Layer layer,
                     std::size_t workers)
    : other_(layer == Layer::kInput ? model.output : model.input),
      stride_(other_.stride()),
      gain_(gain_for(course.options().model, workers)) {
  const Sampler& sampler = course.sampler();
  const double kept = std::accumulate(sampler.kept().begin(), sampler.kept().end(), 0.0);
  // An input row meets `negative` noise words for each context; an output row meets only centres.
  const double noise = layer == Layer::kInput ? static_cast<double>(course.options().negative) : 0;
  const std::size_t positions = layer == Layer::kInput ? model.positions : 1;
  double reached = 0.5;
  for (std::size_t entry = 0; entry < sampler.kept().size(); ++entry) {
    const double use = sampler.kept()[entry] / kept + noise * sampler.noise_shares()[entry];
    reached += kSampledRows * use / (1 + noise);
    while (static_cast<double>(sample_.size() + 1) <= reached) {
      sample_.push_back(entry * positions + sample_.size() % positions);
    }
  }
}

void MergeRule::aim() { directions_ = stiff_directions(other_, sample_); }

void MergeRule::add_change(float* summary, const float* copy, const float* original) const {
  const Bands squares = squares_by_band(
      kernels::add_difference(summary, copy, original, directions_.data(), stride_));
  for (std::size_t band = 0; band < kBands; ++band) summary[stride_ + band] += squares[band];
  summary[stride_ + kBands] += 1;
}

void MergeRule::add_summary(float* summary, const float* other) const {
  kernels::add(summary, other, stride_);
  for (std::size_t i = stride_; i < summary_floats(); ++i) summary[i] += other[i];
}

void MergeRule::apply(float* row, const float* summary) const {
  if (summary[stride_ + kBands] == 1) return kernels::add(row, summary, stride_);
  kernels::Extent sum = kernels::extent(summary, directions_.data(), stride_);
  Bands kept = squares_by_band(sum);
  for (std::size_t band = 0; band < kBands; ++band) {
    kept[band] = damping(band == 0 ? 1 : gain_, summary[stride_ + band], kept[band]);
  }
  for (std::size_t i = 0; i < kBandOf.size(); ++i) sum.along[i] *= kept[kBandOf[i]] - kept.back();
  kernels::add_combination(row, kept.back(), summary, sum.along, directions_.data(), stride_);
}

}  // namespace lexdrift::train
