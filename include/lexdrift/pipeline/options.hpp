#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "lexdrift/corpus/options.hpp"
#include "lexdrift/map/options.hpp"
#include "lexdrift/measure/options.hpp"
#include "lexdrift/pipeline/setting.hpp"
#include "lexdrift/train/options.hpp"

namespace lexdrift::pipeline {

// What `plan` is to plan for. Zero and empty mean this job's ranks and this corpus.
struct PlanOptions {
  std::size_t ranks = 0;
  std::vector<std::uint64_t> tokens;  // of each slice
  std::uint64_t words = 0;

  bool assumes() const { return !tokens.empty() || words != 0; }
};

struct Options {
  std::filesystem::path out;
  corpus::Options corpus;
  train::Options train;
  measure::Options measure;
  map::Options map;
  std::uint64_t slice_min_count = 5;  // in a slice, for a word to be stored and measured there
  std::size_t controls = 2;
  std::size_t replicates = 0;
  bool equal_size = false;

  std::size_t threads = 0;        // as asked for, or 0; the stages use Job::threads
  double checkpoint_every = 900;  // seconds
  std::uint64_t memory = 0;       // bytes that the job may use on a host; 0 asks the system
  bool add_slices = false;
  bool overwrite = false;
  bool lock = true;
  PlanOptions plan;
  bool planning = false;  // then no result may be discarded

  std::vector<Setting> settings;  // all of the above, as text
  bool input_is_stored = false;   // no --input was given, so it comes from the run's record

  // Filled in once the run's folder is open.
  bool imported = false;    // the vectors were trained elsewhere, and there is no cache
  std::string fingerprint;  // of the input
};

}  // namespace lexdrift::pipeline
