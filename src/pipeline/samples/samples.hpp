#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "pipeline/samples/sample_text.hpp"

namespace lexdrift::pipeline {

// One slice of a control or a replicate.
struct Sample {
  enum Kind { kControl, kReplicate };
  Kind kind = kControl;
  std::size_t number = 1;  // from 1
  std::size_t slice = 0;

  std::string set() const;  // as "control-1"
};

// Throws a UsageError for options that cannot go together.
void check_sample_options(const Options& options);

// Why slices of these sizes get no controls; empty if they do. The words are the measured ones.
std::string why_no_controls(const Options& options, std::size_t slices, std::uint64_t least_tokens,
                            std::size_t least_words);

// Which text each slice of a run, of its controls and of its replicates is trained on. That follows
// from the seed and the slices' names alone. Any thread may call what is const.
class Samples {
 public:
  Samples(const Options& options, const corpus::Cache& cache);

  const corpus::Cache& cache() const { return cache_; }
  const std::string& name_of(std::size_t slice) const { return cache_.slices()[slice].name; }
  bool equal_size() const { return options_.equal_size && cache_.slices().size() > 1; }
  // To be trained on, rare words included.
  std::uint64_t tokens(std::size_t slice) const;

  // The slices that controls deal: those that the base was trained on, by name.
  const std::vector<std::size_t>& dealt_slices() const { return dealt_; }
  const std::string& why_no_controls() const { return why_no_controls_; }
  std::vector<Sample> controls() const;
  std::vector<Sample> replicates() const;
  // Whether there are so few documents that blocks of sentences stand in for them.
  bool deals_blocks() const { return piles().blocks; }

  // These are collective over the team.
  SampleText text(std::size_t slice, const Team& team) const;
  SampleText text(const Sample& sample, const Team& team) const;
  std::unique_ptr<Text> trained_text(std::size_t slice, const Team& team) const;

  // With --equal-size it must come before the next two. Collective over the job.
  void find_shared_words(const Job& job);
  std::vector<WordId> measured_words(std::size_t slice) const;
  std::vector<WordId> measured_words(const Text& text) const;  // of a control or a replicate

 private:
  struct Piles {
    corpus::Stretches all;
    bool blocks = false;
    std::vector<std::vector<stats::Documents>> controls;  // in the order of `dealt_`
  };

  const Piles& piles() const;
  stats::Documents documents_of(std::size_t slice) const;
  std::uint64_t seed_of(const std::string& purpose, std::size_t slice) const;
  Thinning thinning_of(const Sample& sample) const;
  std::uint64_t least_count() const { return std::max<std::uint64_t>(1, options_.slice_min_count); }

  const Options& options_;
  const corpus::Cache& cache_;
  std::vector<std::size_t> dealt_;
  std::uint64_t least_tokens_ = UINT64_MAX;
  std::string why_no_controls_;
  std::vector<WordId> shared_words_;
  mutable std::once_flag piled_;
  mutable Piles piles_;
};

}  // namespace lexdrift::pipeline
