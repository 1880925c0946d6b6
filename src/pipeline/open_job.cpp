#include "pipeline/open_job.hpp"

#include <fmt/core.h>

#include <string>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "pipeline/fingerprint.hpp"
#include "pipeline/reconcile.hpp"

namespace lexdrift::pipeline {
namespace {

// Runs before the folder is made, so that a mistyped command leaves nothing behind.
Options checked(Options options) {
  if (options.out.empty()) throw UsageError("give --out DIR, the folder for this run");
  if (!options.corpus.input.empty()) {
    corpus::check_options(options.corpus);
  } else if (const auto record = read_record(options.out); record && record->imported) {
    options.imported = true;
    // They would describe a training that never took place.
    std::erase_if(options.settings, [](const Setting& s) { return s.affects <= Affects::kSlices; });
  } else {
    throw UsageError(fmt::format("give --input PATH; there is no run in {} to go on with",
                                 options.out.string()));
  }
  return options;
}

// Workers must be alike, so the rank with the fewest cores sets the number.
std::size_t count_threads(const Options& options, const comm::Communicator& world,
                          std::size_t cores) {
  return ~world.max(~(options.threads != 0 ? options.threads : cores));
}

}  // namespace

OpenJob::OpenJob(Options options, const comm::Communicator& world, std::size_t cores)
    : options_(checked(std::move(options))),
      log_(stderr, world.leads()),
      run_(options_.out, world, options_.lock),
      job_{options_, world, count_threads(options_, world, cores), run_.folder(), log_} {
  for (Setting& setting : options_.settings) {
    if (setting.name == "threads") setting.values = {std::to_string(job_.threads)};
  }
  reconcile(job_, run_);
  if (!options_.imported) options_.fingerprint = fingerprint(run_.record().inputs);
}

}  // namespace lexdrift::pipeline
