#pragma once

#include <memory>
#include <vector>

#include "lexdrift/kernels/sgns.hpp"
#include "lexdrift/train/worker.hpp"

namespace lexdrift::train {

// Turns a passage into steps of the kernel. A subclass says which pairs a model has.
class Objective {
 public:
  Objective(const Course& course, Replica& input, Replica& output);
  virtual ~Objective() = default;

  Loss train(const Passage& passage, float rate, Random& random);

 protected:
  // One step in so many has its loss computed.
  static constexpr std::size_t kLossEvery = 128;

  virtual void train_steps(const Passage& passage, Random& random) = 0;

  // Fills `noise_` with the rows of so many noise words.
  void draw_noise(std::size_t count, Random& random);

  // Adds the loss of `step_`, which has just run, if group `group` of centres is in the sample.
  void note_loss(std::size_t group) {
    if (group % kLossEvery == loss_phase_) add_loss();
  }

  // A row of zeros, to stand where a step has no word. Its weight is 0, so it stays zero.
  float* blank(std::size_t centre) { return blanks_.row(centre).data(); }

  const Options& options_;
  const Sampler& sampler_;
  Replica& input_;
  Replica& output_;
  kernels::Step step_;
  std::vector<Entry> entries_;  // by token, when `train_steps` begins
  std::vector<float*> noise_;

  // The arrays of `step_`.
  void reserve_targets(std::size_t targets);
  std::vector<float*> outputs_;
  std::vector<float> weights_;

 private:
  void add_loss();

  Matrix blanks_;
  std::vector<Entry> noise_entries_;
  std::vector<float> scores_;
  std::size_t loss_phase_ = 0;
  Loss loss_;
};

std::unique_ptr<Objective> skip_gram(const Course& course, Replica& input, Replica& output);
std::unique_ptr<Objective> structured(const Course& course, Replica& input, Replica& output);

}  // namespace lexdrift::train
