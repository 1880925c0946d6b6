#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/lay_out.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "pipeline/inventory.hpp"

namespace lexdrift::pipeline {
namespace {

// Empty for the base. Without one it is the slice with the most tokens or, if imported, words.
std::string mapped_slice(const Job& job) {
  if (std::filesystem::exists(job.folder.base_model())) return "";
  if (!job.options.imported) {
    const corpus::Cache cache(job.folder.cache());
    return cache.slices()[largest_slice(cache)].name;
  }
  return std::ranges::max(slice_names(job), {}, [&](const std::string& slice) {
    return store::ModelFile(job.folder.slice_model(slice)).words().size();
  });
}

bool map_is_finished(const Job& job, const store::Notes& notes) {
  if (!std::filesystem::exists(job.folder.map())) return false;
  try {
    store::read_map(job.folder.map());
    return store::read_notes(job.folder.map()) == notes;
  } catch (const Error&) {
    job.log.say(fmt::format("{} is damaged, so it is made again", job.folder.map().string()));
    return false;
  }
}

}  // namespace

void map_stage(const Job& job) {
  const map::Options& options = job.options.map;
  if (options.words == 0) return;
  const Stopwatch clock;
  store::WordMap map{.slice = mapped_slice(job)};
  const store::ModelFile model(map.slice.empty() ? job.folder.base_model()
                                                 : job.folder.slice_model(map.slice));
  map.words = model.words();
  map.words.resize(std::min(map.words.size(), options.words));

  const std::uint64_t seed = derive_seed(job.options.train.seed, "map");
  const std::uint64_t source =
      derive_seed(derive_seed(derive_seed(seed, model.digest()), map.words.size()),
                  std::bit_cast<std::uint64_t>(options.perplexity));
  const store::Notes notes{{"source", fmt::format("{:#x}", source)}};
  if (job.world.any(job.world.leads() && map_is_finished(job, notes))) return;

  Threads threads(job.threads);
  map.positions =
      lay_out(model.input(0, map.words.size()), options.perplexity, seed, threads, job.world);
  if (job.world.leads()) store::write_map(job.folder.map(), map, notes);
  job.world.idle_barrier();
  job.log.say(fmt::format("mapped {} words of {} in {}", map.words.size(),
                          map.slice.empty() ? "the base" : map.slice,
                          format_duration(clock.seconds())));
}

}  // namespace lexdrift::pipeline
