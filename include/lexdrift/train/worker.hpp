#pragma once

#include <cstdint>
#include <memory>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/train/course.hpp"
#include "lexdrift/train/replica.hpp"

namespace lexdrift::train {

// The loss of a sample of the steps. Floats would stop adding up after some millions of pairs.
struct Loss {
  double cost = 0;
  double contexts = 0;

  Loss& operator+=(const Loss& other) {
    cost += other.cost;
    contexts += other.contexts;
    return *this;
  }
  // For one context and its negatives.
  double mean() const { return contexts > 0 ? cost / contexts : 0; }
};

class Objective;

// A thread's share of training. The model's words are `occurring_words` of the course's text.
class Worker {
 public:
  Worker(const Course& course, Embeddings& model, bool alone);
  ~Worker();

  Loss learn(std::uint64_t lesson);

  Replica& input() { return input_; }
  Replica& output() { return output_; }

 private:
  const Course& course_;
  Replica input_;
  Replica output_;
  Passage passage_;
  std::unique_ptr<Objective> objective_;
};

}  // namespace lexdrift::train
