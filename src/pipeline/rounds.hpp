#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/train/worker.hpp"
#include "pipeline/merge.hpp"

namespace lexdrift::pipeline {

// The ranks that train one model together, and this rank's threads for it.
struct Team {
  const comm::Communicator& ranks;
  Threads& threads;
};

// How a course is shared out. In a round each worker takes the same number of lessons.
struct RoundPlan {
  std::size_t workers = 1;  // those that take part, which on a short text is not all
  std::uint64_t lessons = 1;
};

RoundPlan plan_rounds(const train::Course& course, std::size_t workers);

// Takes a team through a course. Every rank holds the same model before and after each round.
class Rounds {
 public:
  struct Outcome {
    std::uint64_t next_lesson = 0;
    train::Loss loss;              // on this rank
    std::uint64_t bytes_sent = 0;  // by this rank
  };

  Rounds(const Team& team, const train::Course& course, Embeddings& model);

  const RoundPlan& plan() const { return plan_; }

  // The round that starts at a lesson. Collective.
  Outcome train(std::uint64_t first_lesson);

 private:
  const Team& team_;
  const train::Course& course_;
  RoundPlan plan_;
  std::vector<std::unique_ptr<train::Worker>> workers_;  // by thread
  std::vector<LayerMerge> merges_;                       // none for a lone worker
};

}  // namespace lexdrift::pipeline
