#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <vector>

#include "corpus/building/plan.hpp"
#include "corpus/encoding/findings.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/corpus/prepare.hpp"

namespace lexdrift::corpus {

// Where a volume is being built, and by whom. Workers are numbered rank by rank.
struct Site {
  const Team& team;
  Threads& threads;
  std::filesystem::path folder;

  std::size_t workers() const { return team.ranks.size() * threads.size(); }
  std::size_t worker(std::size_t thread) const {
    return team.ranks.rank() * threads.size() + thread;
  }
  // A worker's surface types with their counts, and then the cache's number for each.
  std::filesystem::path types_file(std::size_t worker) const;
  std::filesystem::path numbers_file(std::size_t worker) const;

  // Runs `work` on rank 0, while the others wait.
  void on_leader(const Team::Work& work) const;
  // Throws Stopped on all ranks if any was asked to stop.
  void stop_if_asked() const;
};

struct Reading {
  std::deque<Spill> spills;        // of this rank's threads
  std::vector<Findings> findings;  // of all workers
};

// Parses all the input, and leaves each worker's types file. Collective.
Reading read_input(const Plan& plan, const Site& site);

}  // namespace lexdrift::corpus
