#include "lexdrift/train/merge_rule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lexdrift/kernels/changes.hpp"

namespace lexdrift::train {
namespace {

// A row that every worker has trained to rest jitters as much as under one worker when the gain is
// 1, and swings ever wider as it nears 2. A few workers' changes also agree by chance, which a
// little more gain makes up for.
constexpr float kGainAlong = 1;
constexpr float kGainForChance = 0.6F;

// The mean of so many rows has the direction of the mean of all.
constexpr std::size_t kSampledRows = 1024;

float damping(float gain, float sum_of_squares, float square_of_sum) {
  const float limit = gain * std::max(sum_of_squares, 0.F);
  return square_of_sum > limit ? limit / square_of_sum : 1;
}

}  // namespace

MergeRule::MergeRule(const Course& course, const Embeddings& model, Layer layer,
                     std::size_t workers)
    : other_(layer == Layer::kInput ? model.output : model.input),
      stride_(other_.stride()),
      gain_across_(1 + kGainForChance / static_cast<float>(workers)),
      direction_(stride_) {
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

void MergeRule::aim() {
  std::ranges::fill(direction_, 0.F);
  for (const std::size_t row : sample_) {
    kernels::add(direction_.data(), other_.row(row).data(), stride_);
  }
  const float length =
      std::sqrt(kernels::extent(direction_.data(), direction_.data(), stride_).squared);
  if (length > 0) {
    for (float& value : direction_) value /= length;
  }
}

void MergeRule::add_change(float* summary, const float* copy, const float* original) const {
  const auto change = kernels::add_difference(summary, copy, original, direction_.data(), stride_);
  summary[stride_] += change.along * change.along;
  summary[stride_ + 1] += change.squared - change.along * change.along;
}

void MergeRule::add_summary(float* summary, const float* other) const {
  kernels::add(summary, other, stride_);
  summary[stride_] += other[stride_];
  summary[stride_ + 1] += other[stride_ + 1];
}

void MergeRule::apply(float* row, const float* summary) const {
  const auto sum = kernels::extent(summary, direction_.data(), stride_);
  const float along = damping(kGainAlong, summary[stride_], sum.along * sum.along);
  const float across =
      damping(gain_across_, summary[stride_ + 1], sum.squared - sum.along * sum.along);
  kernels::add_scaled(row, across, summary, (along - across) * sum.along, direction_.data(),
                      stride_);
}

}  // namespace lexdrift::train
