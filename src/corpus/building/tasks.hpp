#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "corpus/building/plan.hpp"

namespace lexdrift::corpus {

// A share of the reading. Tasks are cut from the input alone, and only then given to ranks.
struct Task {
  enum Kind : std::uint8_t {
    kFiles,   // one worker reads these from start to end
    kCell,    // one chunk of a large file that can be read anywhere
    kStream,  // a large file that must be unpacked in order, whose chunks a rank's threads share
  };

  Kind kind = kFiles;
  std::size_t file = 0;
  std::size_t files = 1;
  std::uint64_t cell = 0;
  std::uint64_t bytes = 0;
  std::size_t rank = 0;

  // Of a cell, where the format needs them.
  std::uint64_t first_line = 1;
  std::string prelude;
};

// In the order of the input.
std::vector<Task> cut_tasks(const Plan& plan, std::size_t ranks);

}  // namespace lexdrift::corpus
