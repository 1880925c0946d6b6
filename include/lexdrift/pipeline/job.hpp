#pragma once

#include <cstddef>

#include "lexdrift/base/log.hpp"
#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::store {
class Folder;
}

namespace lexdrift::pipeline {

struct Options;

// What a stage works with. Every rank holds the same options and the same number of threads.
struct Job {
  const Options& options;
  const comm::Communicator& world;
  std::size_t threads;
  const store::Folder& folder;
  Log& log;
};

// The stages. Each is collective, and skips whatever is already finished in the folder.
void prepare_stage(const Job& job);
void train_stage(const Job& job);
void measure_stage(const Job& job);
void map_stage(const Job& job);

}  // namespace lexdrift::pipeline
