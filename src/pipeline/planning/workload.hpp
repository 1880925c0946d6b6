#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/base/text.hpp"
#include "lexdrift/corpus/cache.hpp"

namespace lexdrift::pipeline {

// The texts that a run trains on, real or assumed.
struct Workload {
  struct Part {
    std::string name;
    std::uint64_t tokens = 0;  // rare words included
    std::unique_ptr<Text> text;
  };

  Part whole;
  std::vector<Part> slices;
  std::uint64_t documents = 0;
};

// It must not outlive the cache.
Workload workload_of(const corpus::Cache& cache);

// A corpus that is not at hand, with slices of these sizes.
Workload assumed_workload(std::span<const std::uint64_t> slice_tokens, std::uint64_t words);

// Random text whose words are about as unevenly used as those of a language.
std::unique_ptr<Text> zipf_text(std::uint64_t tokens, std::uint64_t words);

}  // namespace lexdrift::pipeline
