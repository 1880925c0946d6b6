#include "pipeline/training/training.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/stop.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "lexdrift/train/align.hpp"
#include "lexdrift/train/weights.hpp"

namespace lexdrift::pipeline {
namespace {

// What the ranks of a team tell each other after a round.
struct Report {
  train::Loss loss;
  double bytes_sent = 0;
  bool stop = false;
  bool checkpoint = false;
};

Report combine(const comm::Communicator& ranks, const Report& mine) {
  std::array sums{mine.loss.cost, mine.loss.contexts, mine.bytes_sent, mine.stop ? 1.0 : 0.0,
                  mine.checkpoint ? 1.0 : 0.0};
  ranks.sum(std::span<double>(sums));
  return {{sums[0], sums[1]}, sums[2], sums[3] > 0, sums[4] > 0};
}

}  // namespace

Training::Training(const Job& job, const Team& team, Workshop& workshop, std::string name,
                   std::filesystem::path path, const train::Course& course)
    : job_(job),
      team_(team),
      workshop_(workshop),
      name_(std::move(name)),
      path_(std::move(path)),
      course_(course) {}

void Training::run(const Embeddings* start) {
  if (team_.ranks.any(stop_requested())) throw Stopped();
  if (!resume()) {
    const std::vector<WordId> words = train::occurring_words(course_.text().counts());
    model_ = start != nullptr ? train::select_words(*start, words)
                              : train::random_model(words, course_.options(), course_.seed(),
                                                    team_.threads, course_.pace().start);
  }
  if (lesson_ < course_.lessons()) train_rounds();
}

void Training::balance() { train::balance_layers(model_, course_.text().counts(), team_.threads); }

bool Training::resume() {
  const std::filesystem::path checkpoint = job_.folder.checkpoint_of(path_);
  if (!team_.ranks.any(team_.ranks.leads() && std::filesystem::exists(checkpoint))) return false;
  model_ = store::read_model(checkpoint);
  store::Notes notes = store::read_notes(checkpoint);
  if (notes["lessons"] != std::to_string(course_.lessons()) ||
      model_.words != train::occurring_words(course_.text().counts())) {
    throw Error(fmt::format("{} belongs to other text or options; delete it to train {} afresh",
                            checkpoint.string(), name_));
  }
  lesson_ = std::stoull(notes["next_lesson"]);
  late_loss_ = {std::stod(notes["cost"]), std::stod(notes["contexts"])};
  if (lesson_ == course_.lessons()) return true;
  workshop_.progress.skip(tokens_before(lesson_));
  if (team_.ranks.leads()) {
    job_.log.report(fmt::format("resuming {} from its checkpoint at lesson {} of {}", name_,
                                lesson_, course_.lessons()));
  }
  return true;
}

void Training::train_rounds() {
  const Stopwatch clock;
  Stopwatch since_checkpoint;
  Rounds rounds(team_, course_, model_);
  train::Loss recent;
  double bytes_sent = 0;
  std::size_t count = 0;
  for (; lesson_ < course_.lessons(); ++count) {
    const Rounds::Outcome outcome = rounds.train(lesson_);
    if (workshop_.failed) throw Stopped();
    const Report report = combine(
        team_.ranks, {outcome.loss, static_cast<double>(outcome.bytes_sent), stop_requested(),
                      since_checkpoint.seconds() >= job_.options.checkpoint_every});
    refuse_divergence(!std::isfinite(report.loss.cost));
    bytes_sent += report.bytes_sent;
    recent = {0.75 * recent.cost + report.loss.cost, 0.75 * recent.contexts + report.loss.contexts};
    workshop_.progress.advance(tokens_before(outcome.next_lesson) - tokens_before(lesson_),
                               recent.mean());
    lesson_ = outcome.next_lesson;
    if (lesson_ * 10 > course_.lessons() * 9) late_loss_ += report.loss;
    if (lesson_ == course_.lessons() || !(report.stop || report.checkpoint)) continue;
    save_checkpoint();
    if (team_.ranks.leads()) {
      job_.log.report(
          fmt::format("checkpoint of {} at lesson {} of {}", name_, lesson_, course_.lessons()));
    }
    if (report.stop) throw Stopped();
    since_checkpoint = {};
  }
  // A model that knows nothing gives every pair even odds. To end far worse is to have diverged.
  const double chance = static_cast<double>(1 + course_.options().negative) * std::numbers::ln2;
  refuse_divergence(late_loss_.mean() > 1.5 * chance || train::has_diverged(model_, team_.threads));
  if (!team_.ranks.leads()) return;
  const std::size_t workers = rounds.workers();
  job_.log.report(fmt::format(
      "trained {}: {} tokens x {} epochs on {} worker{} in {}, loss {:.3f}{}", name_,
      format_count(static_cast<double>(course_.tokens())), course_.pace().epochs, workers,
      workers == 1 ? "" : "s", format_duration(clock.seconds()), late_loss_.mean(),
      bytes_sent == 0 ? ""
                      : fmt::format(", {} rounds, {} sent a round", count,
                                    format_bytes(bytes_sent / static_cast<double>(count)))));
}

void Training::save_checkpoint() {
  refuse_divergence(train::has_diverged(model_, team_.threads));
  store::write_model(team_.ranks, job_.folder.checkpoint_of(path_), model_,
                     course_.text().counts().size(),
                     {{"lessons", std::to_string(course_.lessons())},
                      {"next_lesson", std::to_string(lesson_)},
                      {"cost", fmt::format("{}", late_loss_.cost)},
                      {"contexts", fmt::format("{}", late_loss_.contexts)}});
}

void Training::store() {
  store::write_model(team_.ranks, path_, model_, course_.text().counts().size(),
                     {{"epochs", std::to_string(course_.pace().epochs)},
                      {"alpha", fmt::format("{}", course_.pace().alpha)},
                      {"loss", fmt::format("{:.4f}", late_loss_.mean())},
                      {"ranks", std::to_string(job_.world.size())},
                      {"threads", std::to_string(job_.threads)}});
  if (team_.ranks.leads()) std::filesystem::remove(job_.folder.checkpoint_of(path_));
}

void Training::refuse_divergence(bool diverged) const {
  if (!diverged) return;
  const bool own_rate = course_.pace().alpha == job_.options.train.slice_alpha;
  throw Error(fmt::format("the weights of {} diverged at a learning rate of {}; lower {}", name_,
                          course_.pace().alpha, own_rate ? "--slice-alpha" : "--alpha"));
}

std::uint64_t Training::tokens_before(std::uint64_t lesson) const {
  const auto tokens = static_cast<double>(course_.tokens() * course_.pace().epochs);
  return static_cast<std::uint64_t>(workshop_.progress_scale * tokens *
                                    static_cast<double>(lesson) /
                                    static_cast<double>(course_.lessons()));
}

}  // namespace lexdrift::pipeline
