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
// A small text is read many times. Workers that read the same lines in a round repeat each other,
// and the merge takes that for one step. So its rounds are multiplied by kSmallText over its
// tokens, up to so much for each epoch.
constexpr double kSmallText = 1.5e7;
constexpr double kSmallTextPerEpoch = 0.7;

// A worker's share of a round. The most keeps a signal's wait to seconds.
constexpr double kLeastLessons = 2;
constexpr double kMostTokens = 1e7;
// A larger model has shorter rounds, or each worker would copy gigabytes of it.
constexpr double kModestModelBytes = 8e8;
// A lone worker stops only to report and to look for signals.
constexpr double kLoneTokens = 2e5;

double round_factor(const Course& course) {
  const auto tokens = static_cast<double>(course.tokens() + 1);
  const auto epochs = static_cast<double>(course.pace().epochs);
  double small =
      course.pace().refines ? 1 : std::min(kSmallText / tokens, kSmallTextPerEpoch * epochs);
  // The structured model has many rounds as it is.
  if (course.options().model == Model::kStructured) small = std::cbrt(small);
  return std::max({1.0, small, std::cbrt(tokens * epochs / kRoundTokens)});
}

}  // namespace

RoundPlan::RoundPlan(const Course& course, std::size_t available_workers)
    : model_(course.options().model),
      lessons_(course.lessons()),
      round_factor_(round_factor(course)),
      tokens_per_lesson_(static_cast<double>(course.tokens() * course.pace().epochs + 1) /
                         static_cast<double>(lessons_ + 1)),
      workers_(available_workers) {
  const std::uint64_t bytes = course.options().model_bytes(course.sampler().kept().size());
  most_tokens_ = kMostTokens * std::min(1.0, kModestModelBytes / static_cast<double>(bytes + 1));
  while (workers_ > 1 &&
         kLeastLessons * static_cast<double>(workers_) * rounds() > static_cast<double>(lessons_)) {
    --workers_;
  }
}

// Two workers on skip-gram hardly drift apart.
double RoundPlan::spread() const {
  const double root = std::sqrt(static_cast<double>(workers_));
  return model_ == Model::kStructured ? 0.9 * root : root - 1.15;
}

double RoundPlan::rounds() const { return kRoundCount * spread() * round_factor_; }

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
