#include <fmt/core.h>

#include <algorithm>

#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/prepare.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/prepare_stage.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr std::size_t kThinSlicesShown = 25;

corpus::Team team_of(const Job& job) {
  return {job.world, job.threads, job.log,
          [&job](const corpus::Team::Work& work) { together(job.world, work); }};
}

std::string thin_slices(const Options& options, const std::vector<corpus::CountedSlice>& slices) {
  const std::uint64_t least = std::max<std::uint64_t>(1, options.slice_min_count);
  std::string list;
  std::size_t thin = 0;
  for (const auto& [slice, counts] : slices) {
    const auto words = static_cast<std::size_t>(
        std::ranges::count_if(counts, [&](std::uint64_t count) { return count >= least; }));
    if (slice.tokens >= options.corpus.min_slice_tokens && words > options.measure.closest)
      continue;
    if (++thin > kThinSlicesShown) continue;
    list += fmt::format("\n    {}: {} tokens, {} words", slice.name, slice.tokens, words);
  }
  if (thin == 0) return {};
  if (thin > kThinSlicesShown) list += fmt::format("\n    and {} more", thin - kThinSlicesShown);
  return fmt::format(
      "{} too thin to measure:{}\nA slice needs {} tokens (--min-slice-tokens) and more than {} "
      "words (--closest) that occur {} times in it (--slice-min-count). {}",
      thin == 1 ? "a slice is" : fmt::format("{} of {} slices are", thin, slices.size()), list,
      options.corpus.min_slice_tokens, options.measure.closest, least,
      options.corpus.slice_by.empty() ? "Give more text with --input, or lower these."
                                      : "Join slices with --period or --merge, or keep one in the "
                                        "base only with --skip-slice.");
}

}  // namespace

void prepare_stage(const Job& job) {
  corpus::build_cache(job.options.corpus, job.folder.cache(), team_of(job));
}

void extend_stage(const Job& job, std::span<const corpus::InputFile> added) {
  corpus::extend_cache(job.options.corpus, added, job.folder.cache(), team_of(job),
                       [&](const std::vector<corpus::CountedSlice>& slices) {
                         const std::string problem = thin_slices(job.options, slices);
                         if (!problem.empty()) throw Error(problem);
                       });
}

std::string slice_problem(const Job& job) {
  const corpus::Cache cache(job.folder.cache());
  if (cache.words() == 0) {
    return fmt::format(
        "the vocabulary is empty: none of the {} tokens is a word that occurs {} times; lower "
        "--min-count, or give more text with --input",
        cache.tokens(), job.options.corpus.min_count);
  }
  std::vector<corpus::CountedSlice> slices;
  for (const corpus::Slice& slice : cache.slices()) {
    slices.push_back({slice, cache.counts(slices.size())});
  }
  return thin_slices(job.options, slices);
}

void check_slices(const Job& job) {
  on_leader(job.world, [&] {
    const std::string problem = slice_problem(job);
    if (!problem.empty()) throw Error(problem);
  });
}

}  // namespace lexdrift::pipeline
