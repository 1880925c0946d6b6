#include "lexdrift/train/course.hpp"

#include <algorithm>
#include <numeric>

namespace lexdrift::train {
namespace {

// In a larger text a lesson is a run of blocks, since a text that does not fit in memory has to be
// read in long pieces. 33 billion tokens make lessons of about 125,000.
constexpr std::uint64_t kMaxLessonsPerEpoch = std::uint64_t{1} << 18;

constexpr double kLastShareOfRate = 1e-4;

}  // namespace

Course::Course(const Text& text, const Options& options, Pace pace, std::uint64_t seed)
    : text_(text),
      options_(options),
      pace_(pace),
      seed_(seed),
      sampler_(text.counts(), options.sample),
      tokens_(std::reduce(text.counts().begin(), text.counts().end())),
      lessons_per_epoch_(std::min(text.blocks(), kMaxLessonsPerEpoch)) {}

Range Course::blocks(std::uint64_t lesson) const {
  const std::uint64_t order = derive_seed(~seed_, lesson / lessons_per_epoch_);
  return share(text_.blocks(), shuffled(lesson % lessons_per_epoch_, lessons_per_epoch_, order),
               lessons_per_epoch_);
}

float Course::rate(std::uint64_t lesson) const {
  const double left = 1 - static_cast<double>(lesson) / static_cast<double>(lessons());
  return static_cast<float>(pace_.alpha * std::max(left, kLastShareOfRate));
}

}  // namespace lexdrift::train
