#include "lexdrift/pipeline/run.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/stop.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/folder/lineage.hpp"
#include "pipeline/folder/open_job.hpp"
#include "pipeline/planning/estimate.hpp"
#include "pipeline/planning/memory.hpp"
#include "pipeline/prepare_stage.hpp"
#include "pipeline/results.hpp"

namespace lexdrift::pipeline {
namespace {

void stop_if_asked(const Job& job) {
  if (job.world.any(stop_requested())) throw Stopped();
}

void mention_too_few_epochs(const Job& job) {
  constexpr std::size_t kTimesTooFew = 3;
  train::Options options = job.options.train;
  const std::optional<std::size_t> given = std::exchange(options.epochs, std::nullopt);
  if (!given || !job.world.leads()) return;
  const corpus::Cache cache(job.folder.cache());
  const std::size_t enough = paces_of(workload_of(cache), options).base.epochs;
  if (*given * kTimesTooFew > enough) return;
  job.log.say(fmt::format(
      "--epochs is {} where auto would take {}; so little training inflates FCS and CCS", *given,
      enough));
}

void prepare_and_train(const Job& job, RunFolder& run, Stage last) {
  stop_if_asked(job);
  prepare_stage(job);
  check_vocabulary(job, run);
  if (last == Stage::kPrepare) return;
  check_slices(job);
  check_memory(job);
  discard_orphans(job, run);
  mention_too_few_epochs(job);
  stop_if_asked(job);
  train_stage(job);
}

}  // namespace

void run_job(Options options, Stage last, const comm::Communicator& world, std::size_t cores) {
  const Stopwatch clock;
  OpenJob open(std::move(options), world, cores);
  const Job& job = open.job();
  job.log.say(fmt::format("lexdrift on {} x {} (ranks x threads)", world.size(), job.threads));
  if (!job.options.imported) prepare_and_train(job, open.run(), last);
  if (last >= Stage::kMeasure) {
    stop_if_asked(job);
    measure_stage(job);
  }
  if (last >= Stage::kMap) {
    stop_if_asked(job);
    map_stage(job);
  }
  write_results(job);
  job.log.say(fmt::format("done in {}: {}", format_duration(clock.seconds()),
                          job.folder.results().string()));
}

}  // namespace lexdrift::pipeline
