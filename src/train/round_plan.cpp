#include "lexdrift/train/round_plan.hpp"

#include <algorithm>
#include <cmath>

namespace lexdrift::train {
namespace {

// The constants keep mean CCS within 0.01 of one worker's; docs/method.md has the reasoning.
// A course of kRoundTokens has kRoundCount rounds for each unit of spread. A longer one has both
// more and longer rounds.
constexpr double kRoundCount = 17;
constexpr double kRoundTokens = 1e8;
// A round is at most this share of what came before it, over the spread.
constexpr double kRoundRamp = 0.45;
// Rounds grow as the rate falls, until it is down to this share.
constexpr double kRoundFloor = 0.25;

// A worker's share of a round. The most keeps a signal's wait to seconds.
constexpr double kLeastLessons = 2;
constexpr double kMostTokens = 1e7;
// A larger model has shorter rounds, or each worker would copy gigabytes of it.
constexpr double kModestModelBytes = 8e8;
// A lone worker stops only to report and to look for signals.
constexpr double kLoneTokens = 2e5;

}  // namespace

RoundPlan::RoundPlan(std::uint64_t lessons, std::uint64_t tokens, const Options& options,
                     std::size_t words, std::size_t available_workers)
    : model_(options.model),
      lessons_(lessons),
      tokens_per_lesson_(static_cast<double>(tokens + 1) / static_cast<double>(lessons + 1)),
      most_tokens_(
          kMostTokens *
          std::min(1.0, kModestModelBytes / static_cast<double>(options.model_bytes(words) + 1))),
      workers_(available_workers) {
  while (workers_ > 1 &&
         kLeastLessons * static_cast<double>(workers_) * rounds() > static_cast<double>(lessons)) {
    --workers_;
  }
}

// Two workers on skip-gram hardly drift apart.
double RoundPlan::spread() const {
  const double root = std::sqrt(static_cast<double>(workers_));
  return model_ == Model::kStructured ? 0.9 * root : root - 1.15;
}

double RoundPlan::rounds() const {
  const double tokens = static_cast<double>(lessons_) * tokens_per_lesson_;
  return kRoundCount * spread() * std::cbrt(std::max(1.0, tokens / kRoundTokens));
}

std::uint64_t RoundPlan::end_of_round(std::uint64_t lesson) const {
  const auto done = static_cast<double>(lesson);
  const auto all = static_cast<double>(lessons_);
  double each = kLoneTokens / tokens_per_lesson_;
  if (workers_ > 1) {
    // At first the vectors grow from nothing, as fast as the workers hear of each other.
    const double early = kRoundRamp * done / spread();
    const double steady = all / rounds() / (2 * std::max(1 - done / all, kRoundFloor));
    each = std::min(std::min(early, steady) / static_cast<double>(workers_),
                    most_tokens_ / tokens_per_lesson_);
  }
  return std::min(lessons_, lesson + (static_cast<std::uint64_t>(each) + 1) * workers_);
}

}  // namespace lexdrift::train
