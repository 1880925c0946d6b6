#pragma once

#include <cstddef>
#include <cstdint>

#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/train/pace.hpp"
#include "pipeline/planning/workload.hpp"

namespace lexdrift::pipeline {

struct Machine {
  std::size_t ranks = 1;
  std::size_t threads = 1;  // of each rank
};

// Seconds that one core takes. Where they are left at zero, the times mean nothing.
struct Speeds {
  double kept_token = 0;   // to train on a token that subsampling has kept
  double search_word = 0;  // to find neighbours: for each word,
  double search_pair = 0;  // and for each pair of words
  double map_word = 0;
};

// Of a stage.
struct Cost {
  double seconds = 0;
  double memory = 0;  // the peak of private bytes on the fullest rank
  double disk = 0;    // bytes that stay
};

// All that follows `prepare`, from the start.
struct Estimate {
  Cost base;
  Cost slices;
  Cost controls;    // with their measures
  Cost replicates;  // likewise
  Cost measures;
  Cost map;
  double checkpoint_disk = 0;  // at most, for a while; the controls' vectors too

  Cost total() const;
};

// What is assumed between ranks.
inline constexpr double kNetworkBitsPerSecond = 10e9;

train::Paces paces_of(const Workload& workload, const train::Options& options);
std::uint64_t measured_words(const Workload::Part& slice, const Options& options);
std::uint64_t mapped_words(const Workload& workload, const Options& options);

Estimate estimate(const Workload& workload, const Options& options, Machine machine,
                  const Speeds& speeds = {});

}  // namespace lexdrift::pipeline
