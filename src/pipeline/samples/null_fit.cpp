#include "pipeline/samples/null_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/samples/control_moves.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kSlicesForAWorkerAlone = 4;

std::string null_source(const Job& job) {
  const std::uint64_t base = store::ModelFile(job.folder.base_model()).digest();
  return fmt::format(
      "{:#x}", derive_seed(derive_seed(base, job.options.controls), job.options.measure.closest));
}

// Writes how the slice and its controls use each word.
void write_slice_null(const Job& job, const Samples& samples, std::size_t slice,
                      const std::string& source, const Team& team) {
  const std::string& name = samples.name_of(slice);
  const SampleText real = samples.text(slice, team);
  store::Arrays arrays{{clumping_path(0), real.clumping()}};
  for (std::size_t number = 1; number <= job.options.controls; ++number) {
    const Sample sample{Sample::kControl, number, slice};
    const SampleText text = samples.text(sample, team);
    arrays[control_count_path(number)].assign(text.counts().begin(), text.counts().end());
    arrays[clumping_path(number)] = text.clumping();
  }
  on_leader(team.ranks, [&] {
    for (std::size_t number = 1; number <= job.options.controls; ++number) {
      const store::SliceMeasures measures = store::read_measures(
          job.folder.sample_measures(Sample{Sample::kControl, number}.set(), name));
      arrays[control_ccs_path(number)] = ccs_by_word(measures, samples.cache().words());
    }
    store::write_arrays(job.folder.slice_null(name), arrays, {{"source", source}});
  });
}

// With enough slices each worker takes whole ones, and so writes while others count.
void write_slice_nulls(const Job& job, const Samples& samples, const std::string& source,
                       Threads& threads) {
  const std::vector<std::size_t>& slices = samples.dealt_slices();
  if (slices.size() < kSlicesForAWorkerAlone * job.world.size() * threads.size()) {
    for (const std::size_t slice : slices) {
      write_slice_null(job, samples, slice, source, {job.world, threads});
    }
    return;
  }
  together(job.world, [&] {
    threads.for_each(slices.size(), [&](std::size_t i, std::size_t /*thread*/) {
      if (i % job.world.size() != job.world.rank()) return;
      Threads alone(1);
      write_slice_null(job, samples, slices[i], source, {{}, alone});
    });
  });
}

std::optional<StoredNull> null_of_controls(const Job& job, const Samples& samples,
                                           Threads& threads) {
  const Embeddings base = store::read_model_input(job.folder.base_model());
  stats::Geometry geometry = stats::geometry_of(base.input, samples.cache().counts());
  const ControlMoves moves = control_moves(job, samples, base, geometry, threads);
  std::optional<stats::MoveNull> between = stats::fit_null(moves.between_slices, threads);
  std::optional<stats::MoveNull> from_base = stats::fit_null(moves.from_base, threads);
  if (!between || !from_base) return std::nullopt;
  return StoredNull{std::move(geometry), std::move(*between), std::move(*from_base)};
}

}  // namespace

bool null_is_fitted(const Job& job, const Samples& samples) {
  if (!fs::exists(job.folder.null()) || !fs::exists(job.folder.base_model())) return false;
  const std::string source = null_source(job);
  std::vector<fs::path> parts{job.folder.null()};
  for (const std::size_t slice : samples.dealt_slices()) {
    parts.push_back(job.folder.slice_null(samples.name_of(slice)));
  }
  try {
    return std::ranges::all_of(parts, [&](const fs::path& part) {
      store::read_arrays(part);
      return store::read_notes(part)["source"] == source;
    });
  } catch (const Error&) {
    return false;  // damaged or missing, and so to be made again
  }
}

void fit_null(const Job& job, const Samples& samples) {
  const Stopwatch clock;
  Threads threads(job.threads);
  const std::string source = null_source(job);
  write_slice_nulls(job, samples, source, threads);
  on_leader(job.world, [&] {
    std::optional<StoredNull> null = null_of_controls(job, samples, threads);
    store::Notes notes{{"source", source},
                       {kDealtNote, samples.deals_blocks() ? "blocks" : "documents"}};
    store::Arrays arrays;
    if (null) {
      null->for_each_array([&](const std::string& path, auto& values) { arrays[path] = values; });
      job.log.say(fmt::format("fitted the null in {}", format_duration(clock.seconds())));
    } else {
      notes[kNoNullNote] = fmt::format(
          "the controls gave under {} distances to fit; raise --controls", stats::kLeastCases);
      job.log.say(fmt::format("change will have no p-values: {}", notes[kNoNullNote]));
    }
    store::write_arrays(job.folder.null(), arrays, notes);
  });
}

}  // namespace lexdrift::pipeline
