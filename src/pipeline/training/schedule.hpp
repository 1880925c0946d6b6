#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/threads.hpp"

namespace lexdrift::pipeline {

// Workers that do some jobs together, one job after another.
struct Group {
  Range workers;
  std::vector<std::size_t> jobs;  // largest first
  std::uint64_t work = 0;
};

// How much faster than one worker so many are, once they have to merge.
double speed_of_group(std::size_t workers);

// Deals independent jobs, given by their tokens, to at most `max_groups` groups that take all the
// workers, so that the last group ends soon. Small groups win where they can: they merge less.
// The answer depends on the arguments alone, since a job's bits depend on its group's size.
std::vector<Group> schedule(std::span<const std::uint64_t> work, std::size_t workers,
                            std::size_t max_groups);

}  // namespace lexdrift::pipeline
