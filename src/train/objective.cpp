#include "train/objective.hpp"

#include <algorithm>
#include <cmath>

namespace lexdrift::train {

using kernels::kCentres;

Objective::Objective(const Course& course, Replica& input, Replica& output)
    : options_(course.options()),
      sampler_(course.sampler()),
      input_(input),
      output_(output),
      blanks_(kCentres, options_.dim) {
  step_.dim = options_.dim;
}

Loss Objective::train(const Passage& passage, float rate, Random& random) {
  step_.rate = rate;
  loss_phase_ = random.below(kLossEvery);
  loss_ = {};
  sampler_.subsample(passage.tokens, random, entries_);
  train_steps(passage, random);
  return loss_;
}

void Objective::draw_noise(std::size_t count, Random& random) {
  noise_.resize(count);
  noise_entries_.resize(count);
  sampler_.draw_noise(noise_entries_, random);
  output_.touch(noise_entries_, noise_.data());
}

void Objective::reserve_targets(std::size_t targets) {
  const std::size_t pairs = round_up(targets, kernels::kTargetTile) * kCentres;
  outputs_.assign(pairs, blank(0));
  weights_.assign(pairs, 0);
  scores_.assign(pairs, 0);
  step_.outputs = outputs_.data();
  step_.weights = weights_.data();
  step_.scores = scores_.data();
}

void Objective::add_loss() {
  for (std::size_t pair = 0; pair < step_.targets * kCentres; ++pair) {
    const float weight = weights_[pair];
    if (weight == 0) continue;
    const float error = weight > 0 ? -scores_[pair] : scores_[pair];
    loss_.cost +=
        std::abs(weight) * (std::max(error, 0.F) + std::log1p(std::exp(-std::abs(error))));
    loss_.contexts += std::max(weight, 0.F);
  }
}

}  // namespace lexdrift::train
