#include "pipeline/folder/open_job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "pipeline/folder/fingerprint.hpp"
#include "pipeline/folder/reconcile.hpp"
#include "pipeline/samples/samples.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

// Runs before the folder is made, so that a mistyped command leaves nothing behind.
Options checked(Options options) {
  if (options.out.empty()) throw UsageError("give --out DIR, the folder for this run");
  if (!options.corpus.input.empty()) {
    corpus::check_options(options.corpus);
    check_sample_options(options);
    if (std::ranges::count(options.corpus.input, options.out) != 0) {
      throw UsageError(
          fmt::format("--out is the folder of --input; give the run its own, such as {}",
                      (options.out / "results").string()));
    }
  } else if (const auto record = read_record(options.out); record && record->imported) {
    options.imported = true;
    if (options.replicates != 0 || options.equal_size) {
      throw UsageError("--replicates and --equal-size need the text, which imported vectors lack");
    }
    // They would describe a training that never took place.
    std::erase_if(options.settings, [](const Setting& s) { return s.affects <= Affects::kSlices; });
  } else {
    throw UsageError(fmt::format("give --input PATH; there is no run in {} to go on with",
                                 options.out.string()));
  }
  return options;
}

template <class Settings>
auto& values_of(Settings& settings, std::string_view name) {
  return std::ranges::find(settings, name, &Setting::name)->values;
}

// With --add-slices, --input may name the new files alone. Then the stored paths join it, so that
// the record goes on describing the whole corpus.
void add_earlier_input(Options& options, const Record& stored) {
  std::multiset<fs::path> offered;
  for (const auto& file : corpus::list_input(options.corpus)) offered.insert(file.path.filename());
  const bool whole = std::ranges::all_of(stored.inputs, [&](const InputMark& mark) {
    return mark.name == kMetadataMark || !offered.extract(fs::path(mark.name).filename()).empty();
  });
  if (whole) return;
  std::vector<std::string>& paths = values_of(options.settings, "input");
  for (const std::string& earlier : values_of(stored.settings, "input")) {
    const auto covers = [&](const std::string& path) {
      return (earlier + '/').starts_with(path + '/');
    };
    if (std::ranges::none_of(paths, covers) && fs::exists(earlier)) paths.push_back(earlier);
  }
  options.corpus.input.assign(paths.begin(), paths.end());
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
  if (options_.add_slices && !run_.record().inputs.empty()) {
    together(world, [&] { add_earlier_input(options_, run_.record()); });
  }
  reconcile(job_, run_);
  if (!options_.imported) options_.fingerprint = fingerprint(run_.record().inputs);
}

}  // namespace lexdrift::pipeline
