#include "lexdrift/pipeline/plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/installation.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/folder/open_job.hpp"
#include "pipeline/planning/calibration.hpp"
#include "pipeline/planning/memory.hpp"
#include "pipeline/prepare_stage.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

// For a corpus that is not at hand: the word ids and the surface text.
constexpr double kCacheBytesPerToken = 6;
// What to ask of Slurm. A job that runs out of time goes on, but one that runs out of memory dies.
constexpr double kMemoryMargin = 1.3;
constexpr double kTimeMargin = 1.5;
constexpr double kSecondsOfWarning = 300;  // as in slurm/job.sbatch

double bytes_under(const fs::path& folder) {
  double bytes = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) bytes += static_cast<double>(entry.file_size());
  }
  return bytes;
}

std::string quoted_for_shell(const std::string& word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string list_slices(const Workload& workload, const Options& options) {
  std::size_t width = 6;
  for (const Workload::Part& slice : workload.slices) width = std::max(width, slice.name.size());
  const auto row = [width](const std::string& name, const auto& tokens, const auto& words) {
    return fmt::format("{:{}}  {:>12}  {:>14}\n", name, width, tokens, words);
  };
  std::string text = row("slice", "tokens", "measured words");
  for (const Workload::Part& slice : workload.slices) {
    text += row(slice.name, slice.tokens, measured_words(slice, options));
  }
  return text + row("corpus", workload.whole.tokens, workload.whole.text->counts().size());
}

std::string list_stages(const Estimate& costs, const train::Paces& paces, double cache_bytes) {
  constexpr std::string_view kRow = "{:<10}{:>8}{:>14}{:>16}{:>11}\n";
  const auto row = [&](const char* stage, const auto& epochs, const Cost& cost) {
    if (cost.memory == 0) return std::string();
    return fmt::format(kRow, stage, epochs, format_duration(cost.seconds),
                       format_bytes(cost.memory), cost.disk == 0 ? "" : format_bytes(cost.disk));
  };
  return fmt::format(kRow, "stage", "epochs", "time", "memory a rank", "disk") +
         fmt::format(kRow, "prepare", "", "", "", format_bytes(cache_bytes)) +
         row("base", paces.base.epochs, costs.base) +
         row("slices", paces.slice.epochs, costs.slices) +
         row("controls", paces.slice.epochs, costs.controls) +
         row("replicates", paces.slice.epochs, costs.replicates) +
         row("measures", "", costs.measures) + row("map", "", costs.map);
}

std::string sbatch_line(const Options& options, Machine machine, const Cost& total) {
  const auto minutes =
      std::llround(std::ceil((kTimeMargin * total.seconds + 2 * kSecondsOfWarning) / 60));
  // The folder's record holds the options.
  const std::string job =
      options.plan.assumes() ? "CONFIG.ini" : "--out " + quoted_for_shell(options.out.string());
  return fmt::format(
      "export LEXDRIFT={}\n"
      "sbatch --nodes={} --ntasks-per-node=1 --cpus-per-task={} --mem={}G --time={}:{:02}:00 \\\n"
      "    {} run {}{}\n",
      quoted_for_shell(program_path().string()), machine.ranks, machine.threads,
      std::ceil(kMemoryMargin * total.memory / 0x1p30 + 0.25), minutes / 60, minutes % 60,
      quoted_for_shell((data_folder() / "slurm/job.sbatch").string()), job,
      options.lock ? "" : " --no-lock");
}

std::string advise_one_rank(const Workload& workload, const Options& options, Machine machine,
                            const Speeds& speeds, const Cost& total) {
  if (machine.ranks == 1) return "";
  const Cost alone = estimate(workload, options, {1, machine.threads}, speeds).total();
  if (alone.seconds >= total.seconds) return "";
  return fmt::format("The network would hold these ranks up: --ranks 1 takes {} and {}.\n\n",
                     format_duration(alone.seconds), format_bytes(alone.memory));
}

std::string describe(const Workload& workload, const Options& options, Machine machine,
                     double cache_bytes) {
  const Speeds speeds = calibrate(workload, options);
  const Estimate costs = estimate(workload, options, machine, speeds);
  const Cost total = costs.total();
  const auto here = static_cast<double>(options.memory != 0 ? options.memory : memory_of_host());
  return fmt::format(
      "{}\n{}\nEstimates for {} x {} (ranks x threads), on cores like these{}:\n"
      "  time    {}, after prepare\n"
      "  memory  {} for each rank{}\n"
      "  disk    {}, and up to {} more for a while\n\n{}{}",
      list_slices(workload, options),
      list_stages(costs, paces_of(workload, options.train), cache_bytes), machine.ranks,
      machine.threads,
      machine.ranks == 1 ? "" : fmt::format(" and {:g} Gbit/s", kNetworkBitsPerSecond / 1e9),
      format_duration(total.seconds), format_bytes(total.memory),
      total.memory > here ? fmt::format(", which does not fit in {}", format_bytes(here)) : "",
      format_bytes(cache_bytes + total.disk), format_bytes(costs.checkpoint_disk),
      advise_one_rank(workload, options, machine, speeds, total),
      sbatch_line(options, machine, total));
}

std::string plan_assumed(const Options& options, Machine machine) {
  if (options.plan.tokens.empty() || options.plan.words == 0) {
    throw UsageError("give both --assume-tokens and --assume-words");
  }
  const Workload workload = assumed_workload(options.plan.tokens, options.plan.words);
  return describe(workload, options, machine,
                  kCacheBytesPerToken * static_cast<double>(workload.whole.tokens));
}

}  // namespace

std::string plan_job(Options options, const comm::Communicator& world, std::size_t cores) {
  const Machine machine{options.plan.ranks != 0 ? options.plan.ranks : world.size(),
                        options.threads != 0 ? options.threads : cores};
  std::string text;
  if (options.plan.assumes()) {
    on_leader(world, [&] { text = plan_assumed(options, machine); });
    return text;
  }
  options.threads = std::min(machine.threads, cores);  // this may be a login node
  const OpenJob open(std::move(options), world, cores);
  const Job& job = open.job();
  if (job.options.imported) throw UsageError("imported vectors need no plan; run lexdrift measure");
  prepare_stage(job);
  const std::string problem = slice_problem(job);
  on_leader(world, [&] {
    const corpus::Cache cache(job.folder.cache());
    const Workload workload = workload_of(cache);
    if (!problem.empty()) throw Error(problem + "\n\n" + list_slices(workload, job.options));
    text = describe(workload, job.options, machine, bytes_under(job.folder.cache()));
  });
  return text;
}

}  // namespace lexdrift::pipeline
