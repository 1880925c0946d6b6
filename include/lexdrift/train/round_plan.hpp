#pragma once

#include <cstddef>
#include <cstdint>

#include "lexdrift/train/course.hpp"

namespace lexdrift::train {

// How a course is cut into rounds, between which the workers merge. A round's end follows from its
// first lesson alone, so a job can go on from any lesson with any number of workers.
class RoundPlan {
 public:
  RoundPlan(const Course& course, std::size_t available_workers);

  // Those that take part. A short course has too few lessons to keep many workers in step.
  std::size_t workers() const { return workers_; }

  // The lesson after the round that starts at `lesson`.
  std::uint64_t end_of_round(std::uint64_t lesson) const;

 private:
  // How far the workers drift apart in a round, and how many rounds make up for that.
  double spread() const;
  double rounds() const;

  Model model_;
  std::uint64_t lessons_;
  double round_factor_;
  double tokens_per_lesson_;
  double most_tokens_ = 0;  // of a worker in a round
  std::size_t workers_;
};

}  // namespace lexdrift::train
