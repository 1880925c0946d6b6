#pragma once

#include <vector>

#include "pipeline/samples/samples.hpp"
#include "pipeline/training/side_by_side.hpp"

// The part that controls and replicates have in `train` and in `measure`. All is collective.
namespace lexdrift::pipeline {

class SampleTraining {
 public:
  SampleTraining(const Job& job, const Samples& samples, train::Pace pace);

  bool finished() const;
  // Without a base they start from random vectors, as the slices did.
  void run(const Embeddings* base) const;

 private:
  struct Batch {
    std::vector<Sample> samples;
    std::vector<Task> tasks;
  };

  Batch batch_of(std::vector<Sample> samples) const;
  void train(const Batch& batch, const std::string& label, const Embeddings* base) const;

  const Job& job_;
  const Samples& samples_;
  train::Pace pace_;
  // Each is dealt to the workers by itself, so that no model depends on what else is trained.
  Batch controls_;
  Batch replicates_;
};

// Measures both, fits the null, and deletes the controls.
void measure_samples(const Job& job);

}  // namespace lexdrift::pipeline
