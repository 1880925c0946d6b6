#pragma once

#include <atomic>
#include <filesystem>
#include <string>

#include "lexdrift/base/log.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/store/notes.hpp"
#include "pipeline/training/rounds.hpp"

namespace lexdrift::pipeline {

// What the teams on one rank share while they train side by side.
struct Workshop {
  Progress& progress;
  double progress_scale = 1;        // the whole job's work for each token of this rank's
  std::atomic<bool> failed{false};  // a team has failed, so the others need not go on
};

// One model's way through its course, with checkpoints. All calls are collective over the team.
class Training {
 public:
  // `path` is where the model will be stored; it also names the checkpoint.
  Training(const Job& job, const Team& team, Workshop& workshop, std::string name,
           std::filesystem::path path, const train::Course& course);

  // Goes on from the checkpoint, or else from `start`, or else from random vectors, to the end of
  // the course. Throws Stopped, after a checkpoint, if a signal came, and Error on divergence.
  void run(const Embeddings* start);

  Embeddings& model() { return model_; }
  const Team& team() const { return team_; }
  void balance();

  void save_checkpoint();
  // Stores the model under its final name, which makes it finished.
  void store();

 private:
  bool resume();
  void train_rounds();
  void refuse_divergence(bool diverged) const;
  std::uint64_t tokens_before(std::uint64_t lesson) const;

  const Job& job_;
  const Team& team_;
  Workshop& workshop_;
  std::string name_;
  std::filesystem::path path_;
  const train::Course& course_;

  // With the model, this is all of a checkpoint.
  Embeddings model_;
  std::uint64_t lesson_ = 0;
  train::Loss late_loss_;  // in the last tenth of the course
};

}  // namespace lexdrift::pipeline
