#include "pipeline/training/rounds.hpp"

namespace lexdrift::pipeline {

Rounds::Rounds(const Team& team, const train::Course& course, Embeddings& model)
    : team_(team), course_(course), plan_(course, team.ranks.size() * team.threads.size()) {
  const bool alone = workers() == 1 && team.ranks.size() == 1;
  std::vector<train::Replica*> inputs;
  std::vector<train::Replica*> outputs;
  for (std::size_t thread = 0; thread < team.threads.size(); ++thread) {
    workers_.push_back(std::make_unique<train::Worker>(course, model, alone));
    inputs.push_back(&workers_.back()->input());
    outputs.push_back(&workers_.back()->output());
  }
  if (alone) return;
  using train::MergeRule;
  merges_.emplace_back(team.ranks, team.threads, model.input, 1,
                       MergeRule(course, model, MergeRule::Layer::kInput, workers()), inputs);
  merges_.emplace_back(team.ranks, team.threads, model.output, model.positions,
                       MergeRule(course, model, MergeRule::Layer::kOutput, workers()), outputs);
}

Rounds::Outcome Rounds::train(std::uint64_t first_lesson) {
  Outcome outcome;
  outcome.next_lesson = plan_.end_of_round(first_lesson);
  std::vector<train::Loss> losses(workers_.size());
  team_.threads.run([&](std::size_t thread) {
    train::Worker& worker = *workers_[thread];
    worker.input().clear();
    worker.output().clear();
    const std::size_t number = thread * team_.ranks.size() + team_.ranks.rank();
    if (number >= workers()) return;
    for (std::uint64_t lesson = first_lesson + number; lesson < outcome.next_lesson;
         lesson += workers()) {
      losses[thread] += worker.learn(lesson);
    }
  });
  for (const train::Loss& loss : losses) outcome.loss += loss;
  team_.threads.for_each(merges_.size(),
                         [&](std::size_t layer, std::size_t /*thread*/) { merges_[layer].aim(); });
  for (LayerMerge& merge : merges_) outcome.bytes_sent += merge.merge();
  return outcome;
}

}  // namespace lexdrift::pipeline
