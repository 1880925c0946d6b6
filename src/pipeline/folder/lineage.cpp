#include "pipeline/folder/lineage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "pipeline/folder/trial.hpp"
#include "pipeline/inventory.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

void train_anew(const Job& job, RunFolder& run, Affects level, const std::string& reason) {
  if (!job.options.overwrite) {
    throw Error(fmt::format("{}. Restore it from a copy, or give --overwrite to train {} anew",
                            reason, level == Affects::kSlices ? "all slices" : "everything"));
  }
  Trial(job).run(level);
  job.log.say(fmt::format("training anew: {}", reason));
  run.discard(level);
}

// The missing slice that a trained one started from or was rotated onto, if any.
fs::path missing_forerunner(const Job& job, const RunFolder& run, const corpus::Cache& cache) {
  const train::Options& options = job.options.train;
  const auto model = [&](std::size_t s) { return job.folder.slice_model(cache.slices()[s].name); };
  const auto trained = [&](std::size_t s) { return run.has(model(s)); };
  const std::vector<std::size_t> order = chain_order(options, cache.slices().size());
  if (options.regime == train::Regime::kIndependent) {
    const std::size_t largest = largest_slice(cache);
    if (!trained(largest) && std::ranges::any_of(order, trained)) return model(largest);
  } else if (options.regime == train::Regime::kChain) {
    const auto begun = [&](std::size_t s) {
      return trained(s) || run.has(job.folder.checkpoint_of(model(s)));
    };
    const auto gap = std::ranges::find_if_not(order, trained);
    if (gap != order.end() && std::any_of(gap + 1, order.end(), begun)) return model(*gap);
  }
  return {};
}

void discard_measures_of_missing(const store::Folder& folder, const corpus::Cache& cache) {
  for (const corpus::Slice& slice : cache.slices()) {
    const fs::path measures = folder.slice_measures(slice.name);
    const bool is_new = slice.added && !fs::exists(measures);
    if (is_new || fs::exists(folder.slice_model(slice.name))) continue;
    fs::remove(folder.results());
    fs::remove(measures);
    if (!fs::exists(folder.base_model())) fs::remove(folder.map());
  }
}

}  // namespace

void check_vocabulary(const Job& job, RunFolder& run) {
  std::uint64_t hash = 0;
  on_leader(job.world, [&] {
    const corpus::Cache cache(job.folder.cache());
    for (WordId id = 0; id < cache.words(); ++id) {
      hash = derive_seed(derive_seed(hash, cache.word(id)), cache.counts()[id]);
    }
  });
  hash = job.world.max(hash);
  const std::uint64_t stored = run.record().vocabulary;
  if (hash == stored) return;
  if (stored != 0 && run.would_lose_training(Affects::kModels)) {
    train_anew(job, run, Affects::kModels,
               fmt::format("{} was made again, and its words or counts are not those that the "
                           "models were trained on, as happens after --add-slices",
                           job.folder.cache().string()));
  }
  run.set_vocabulary(hash);
}

void discard_orphans(const Job& job, RunFolder& run) {
  const corpus::Cache cache(job.folder.cache());
  const auto orphaned = [](const fs::path& model) {
    return fmt::format("{} is missing, and the slices that build on it would not match a new one",
                       model.string());
  };
  const fs::path base = job.folder.base_model();
  const bool lacks_base = job.options.train.has_base(cache.slices().size()) && !run.has(base);
  if (!run.would_lose_training(Affects::kSlices)) {
    // As in a copy that left the large files behind, where the measures are all that there is.
    if (!run.has(job.folder.measures())) return;
    train_anew(job, run, lacks_base ? Affects::kModels : Affects::kSlices,
               fmt::format("{} has measures, but the slices' models are missing",
                           job.folder.root().string()));
  } else if (lacks_base) {
    train_anew(job, run, Affects::kModels, orphaned(base));
  } else if (const fs::path slice = missing_forerunner(job, run, cache); !slice.empty()) {
    train_anew(job, run, Affects::kSlices, orphaned(slice));
  } else if (run.has(job.folder.measures())) {
    on_leader(job.world, [&] { discard_measures_of_missing(job.folder, cache); });
  }
}

}  // namespace lexdrift::pipeline
