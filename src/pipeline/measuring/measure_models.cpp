#include "pipeline/measuring/measure_models.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "pipeline/measuring/measure_slice.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

// A model that is still to be measured.
struct Unmeasured {
  std::uint64_t model;
  std::uint64_t pairs;   // of its words, which is what it costs
  std::uint64_t source;  // a hash of all that its measures depend on
};

store::Notes notes_of(const Unmeasured& task) {
  return {{"source", fmt::format("{:#x}", task.source)}};
}

bool is_finished(const Job& job, const fs::path& part, const Unmeasured& task) {
  if (!fs::exists(part)) return false;
  try {
    store::read_measures(part);
    return store::read_notes(part) == notes_of(task);
  } catch (const Error&) {
    job.log.say(fmt::format("{} is damaged, so that slice is measured again", part.string()));
    return false;
  }
}

// Largest first.
std::vector<Unmeasured> unfinished(const Job& job, std::span<const ModelToMeasure> models) {
  const std::size_t closest = job.options.measure.closest;
  const fs::path base = job.folder.base_model();
  const std::uint64_t common =
      derive_seed(fs::exists(base) ? store::ModelFile(base).digest() : 0, closest);
  std::vector<Unmeasured> tasks;
  for (std::size_t s = 0; s < models.size(); ++s) {
    const store::ModelFile model(models[s].model);
    const std::uint64_t words = model.words().size();
    if (words <= closest) {
      throw Error(fmt::format("{} has {} words, too few for {} neighbours; lower --closest",
                              models[s].name, words, closest));
    }
    const Unmeasured task{s, words * (words - 1) / 2, derive_seed(common, model.digest())};
    if (!is_finished(job, models[s].measures, task)) tasks.push_back(task);
  }
  std::ranges::stable_sort(tasks, std::greater(), &Unmeasured::pairs);
  return tasks;
}

std::uint64_t pairs_in(std::span<const Unmeasured> tasks) {
  return std::accumulate(
      tasks.begin(), tasks.end(), std::uint64_t{0},
      [](std::uint64_t sum, const Unmeasured& task) { return sum + task.pairs; });
}

// How many of the first tasks all workers should do together. Sharing a task costs a little, so it
// is for those that are more than a quarter of one worker's work, and could keep the rest waiting.
std::size_t count_large(std::span<const Unmeasured> tasks, std::size_t workers) {
  const std::uint64_t limit = pairs_in(tasks) / (4 * workers);
  return static_cast<std::size_t>(
      std::ranges::count_if(tasks, [&](const Unmeasured& task) { return task.pairs > limit; }));
}

// Each task goes to the rank that has the least so far.
std::vector<Unmeasured> deal(std::span<const Unmeasured> tasks, const comm::Communicator& ranks) {
  std::vector<std::uint64_t> loads(ranks.size());
  std::vector<Unmeasured> mine;
  for (const Unmeasured& task : tasks) {
    const auto least = std::ranges::min_element(loads);
    *least += task.pairs;
    if (&*least == &loads[ranks.rank()]) mine.push_back(task);
  }
  return mine;
}

}  // namespace

void measure_models(const Job& job, std::span<const ModelToMeasure> models, std::string_view kind) {
  const Stopwatch clock;
  std::vector<Unmeasured> tasks;
  if (job.world.leads()) tasks = unfinished(job, models);
  job.world.broadcast(tasks);
  if (tasks.empty()) return;

  const auto shared = std::span(tasks).first(count_large(tasks, job.world.size()));
  const std::vector<Unmeasured> mine = deal(std::span(tasks).subspan(shared.size()), job.world);
  const bool needs_base =
      (job.world.leads() || !mine.empty()) && fs::exists(job.folder.base_model());
  const Embeddings base =
      needs_base ? store::read_model_input(job.folder.base_model()) : Embeddings();

  {
    // Ranks have equal shares, so rank 0's progress stands for all.
    Progress progress(job.log, "measure", "pairs",
                      pairs_in(shared) + pairs_in(mine) * job.world.size());
    const auto measure = [&](const Unmeasured& task, const comm::Communicator& ranks,
                             Threads& threads) {
      const ModelToMeasure& paths = models[task.model];
      const store::SliceMeasures measures = measure_slice(
          ranks, threads, store::read_model_input(paths.model), base, job.options.measure.closest);
      if (!ranks.leads()) return;
      store::write_measures(paths.measures, measures, notes_of(task));
      progress.advance(task.pairs * (job.world.size() / ranks.size()));
    };

    Threads threads(job.threads);
    for (const Unmeasured& task : shared) measure(task, job.world, threads);
    const std::size_t large = count_large(mine, threads.size());
    for (const Unmeasured& task : std::span(mine).first(large)) measure(task, {}, threads);
    threads.for_each(mine.size() - large, [&](std::size_t i, std::size_t /*thread*/) {
      Threads alone(1);
      measure(mine[large + i], {}, alone);
    });
    job.world.barrier();
  }
  job.log.say(fmt::format("measured {} of {} {} in {}", tasks.size(), models.size(), kind,
                          format_duration(clock.seconds())));
}

}  // namespace lexdrift::pipeline
