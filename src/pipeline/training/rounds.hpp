#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/train/round_plan.hpp"
#include "lexdrift/train/worker.hpp"
#include "pipeline/training/merge.hpp"

namespace lexdrift::pipeline {

// The ranks that train one model together, and this rank's threads for it.
struct Team {
  const comm::Communicator& ranks;
  Threads& threads;
};

// Takes a team through a course. Every rank holds the same model before and after each round.
class Rounds {
 public:
  struct Outcome {
    std::uint64_t next_lesson = 0;
    train::Loss loss;              // on this rank
    std::uint64_t bytes_sent = 0;  // by this rank
  };

  Rounds(const Team& team, const train::Course& course, Embeddings& model);

  std::size_t workers() const { return plan_.workers(); }

  // The round that starts at a lesson. Collective.
  Outcome train(std::uint64_t first_lesson);

 private:
  const Team& team_;
  const train::Course& course_;
  train::RoundPlan plan_;
  std::vector<std::unique_ptr<train::Worker>> workers_;  // by thread
  std::vector<LayerMerge> merges_;                       // none for a lone worker
};

}  // namespace lexdrift::pipeline
