#include "pipeline/training/checks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "lexdrift/base/error.hpp"
#include "lexdrift/train/align.hpp"
#include "lexdrift/train/sampler.hpp"
#include "pipeline/inventory.hpp"

namespace lexdrift::pipeline {
namespace {

// Without text the vectors would stay as they began.
void check_kept_tokens(const train::Options& options, const corpus::Cache& cache) {
  constexpr double kLeastShare = 1e-3;
  const train::Sampler sampler(cache.counts(), options.sample);
  const double kept = std::reduce(sampler.kept().begin(), sampler.kept().end());
  const std::uint64_t all = std::reduce(cache.counts().begin(), cache.counts().end());
  if (kept >= kLeastShare * static_cast<double>(all)) return;
  throw Error(fmt::format("--sample {} drops nearly every token; raise it, or give 0 to keep all",
                          options.sample));
}

void check_alignment(const train::Options& options, const Samples& samples) {
  const std::size_t largest = largest_slice(samples.cache());
  const std::vector<WordId> target = samples.measured_words(largest);
  const std::size_t least = train::least_shared_words(options.dim);
  for (std::size_t slice = 0; slice < samples.cache().slices().size(); ++slice) {
    std::vector<WordId> shared;
    std::ranges::set_intersection(samples.measured_words(slice), target,
                                  std::back_inserter(shared));
    if (slice == largest || shared.size() >= least) continue;
    throw Error(fmt::format(
        "slice {} shares {} measured words with the largest slice, {}, and aligning {} "
        "dimensions takes {}; use --regime base, or lower --slice-min-count or --dim",
        samples.name_of(slice), shared.size(), samples.name_of(largest), options.dim, least));
  }
}

}  // namespace

void check_training(const train::Options& options, const Samples& samples) {
  check_kept_tokens(options, samples.cache());
  if (options.regime == train::Regime::kIndependent) check_alignment(options, samples);
}

}  // namespace lexdrift::pipeline
