#include "lexdrift/train/round_plan.hpp"

#include <algorithm>
#include <cmath>

namespace lexdrift::train {
namespace {

// The constants keep mean CCS within 0.01 of one worker's; docs/method.md has the reasoning.
// A course of kRoundTokens has kRoundCount rounds for each root of the workers. A longer one has
// both more and longer rounds.
constexpr double kRoundCount = 15;
constexpr double kRoundTokens = 1e8;
// A round is at most this share of what came before it, over the root of the workers.
constexpr double kRoundRamp = 0.4;
// Rounds grow as the rate falls, until it is down to this share.
constexpr double kRoundFloor = 0.25;

// A worker's share of a round. The most keeps a signal's wait to seconds.
constexpr double kLeastLessons = 2;
constexpr double kMostTokens = 4e6;
// A larger model has shorter rounds, or each worker would copy gigabytes of it.
constexpr double kModestModelBytes = 2e9;
// A lone worker stops only to report and to look for signals.
constexpr double kLoneTokens = 2e5;

double rounds_for(double tokens, std::size_t workers) {
  return kRoundCount * std::sqrt(static_cast<double>(workers)) *
         std::cbrt(std::max(1.0, tokens / kRoundTokens));
}

}  // namespace

RoundPlan::RoundPlan(std::uint64_t lessons, std::uint64_t tokens, std::uint64_t model_bytes,
                     std::size_t available_workers)
    : lessons_(lessons),
      tokens_per_lesson_(static_cast<double>(tokens + 1) / static_cast<double>(lessons + 1)),
      most_tokens_(kMostTokens *
                   std::min(1.0, kModestModelBytes / static_cast<double>(model_bytes))),
      workers_(available_workers) {
  const auto needed = [&] {
    return kLeastLessons * static_cast<double>(workers_) *
           rounds_for(static_cast<double>(tokens), workers_);
  };
  while (workers_ > 1 && needed() > static_cast<double>(lessons)) --workers_;
}

std::uint64_t RoundPlan::end_of_round(std::uint64_t lesson) const {
  const auto workers = static_cast<double>(workers_);
  const auto done = static_cast<double>(lesson);
  const auto all = static_cast<double>(lessons_);
  double each = kLoneTokens / tokens_per_lesson_;
  if (workers_ > 1) {
    // At first the vectors grow from nothing, as fast as the workers hear of each other.
    const double early = kRoundRamp * done / std::sqrt(workers);
    const double rate = std::max(1 - done / all, kRoundFloor);
    const double steady = all / rounds_for(all * tokens_per_lesson_, workers_) / (2 * rate);
    each = std::min(std::min(early, steady) / workers, most_tokens_ / tokens_per_lesson_);
  }
  return std::min(lessons_, lesson + (static_cast<std::uint64_t>(each) + 1) * workers_);
}

}  // namespace lexdrift::train
