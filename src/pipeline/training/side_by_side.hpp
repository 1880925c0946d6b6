#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "lexdrift/pipeline/job.hpp"
#include "pipeline/training/training.hpp"

namespace lexdrift::pipeline {

// A model to train that depends on no other of its list.
struct Task {
  std::uint64_t tokens = 0;  // in all epochs
  std::uint64_t model_bytes = 0;
  bool finished = false;
};

// How many models of up to this size a rank's threads may train at once.
std::size_t models_at_once(std::uint64_t model_bytes, std::size_t threads);

// Deals the tasks to groups of ranks, and those of a lone rank to groups of its threads, and calls
// `train(task, team, workshop)` for each that is not finished. Finished tasks are dealt too, so
// that a job that goes on gives each task the team that it would have had. Collective. Throws
// Stopped once all teams have stopped, if any did.
void train_side_by_side(const Job& job, const std::string& label, const std::vector<Task>& tasks,
                        const std::function<void(std::size_t, const Team&, Workshop&)>& train);

}  // namespace lexdrift::pipeline
