#include "pipeline/samples/null_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostSlicesInAllPairs = 9;

std::string null_source(const Job& job) {
  const std::uint64_t base = store::ModelFile(job.folder.base_model()).digest();
  return fmt::format(
      "{:#x}", derive_seed(derive_seed(base, job.options.controls), job.options.measure.closest));
}

// Writes how the slice and its controls use each word. Returns the slice's size.
float write_slice_null(const Job& job, const Samples& samples, std::size_t slice,
                       const Team& team) {
  const std::string& name = samples.name_of(slice);
  const SampleText real = samples.text(slice, team);
  store::Arrays arrays{{clumping_path(0), real.clumping()}};
  for (std::size_t number = 1; number <= job.options.controls; ++number) {
    const Sample sample{Sample::kControl, number, slice};
    const SampleText text = samples.text(sample, team);
    arrays[control_count_path(number)].assign(text.counts().begin(), text.counts().end());
    arrays[clumping_path(number)] = text.clumping();
  }
  on_leader(job.world, [&] {
    for (std::size_t number = 1; number <= job.options.controls; ++number) {
      const store::SliceMeasures measures = store::read_measures(
          job.folder.sample_measures(Sample{Sample::kControl, number}.set(), name));
      std::vector<float>& ccs = arrays[control_ccs_path(number)];
      ccs.resize(samples.cache().words(), NAN);
      for (std::size_t i = 0; i < measures.words.size(); ++i) {
        ccs[measures.words[i]] = measures.ccs[i];
      }
    }
    store::write_arrays(job.folder.slice_null(name), arrays, {{"source", null_source(job)}});
  });
  return Uses::tokens_of({real.counts().begin(), real.counts().end()});
}

struct DealtSlice {
  std::string name;
  float tokens = 0;
};

// Of slices in the order of their size: all pairs, or for many slices some of like and of unlike
// sizes. The null depends on a pair through its sizes alone.
std::set<std::pair<std::size_t, std::size_t>> pairs_to_fit(std::size_t slices) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t step = 1; step < slices; ++step) {
    const bool chosen = step <= 2 || step == slices / 4 || step == slices / 2;
    if (slices > kMostSlicesInAllPairs && !chosen) continue;
    for (std::size_t i = 0; i < slices; ++i) {
      const std::size_t other = (i + step) % slices;
      pairs.emplace(std::min(i, other), std::max(i, other));
    }
  }
  return pairs;
}

// Gathers the moves of words in the controls.
class NullFit {
 public:
  NullFit(const Job& job, std::vector<DealtSlice> slices, std::span<const std::uint64_t> counts)
      : job_(job),
        slices_(std::move(slices)),
        base_(store::read_model_input(job.folder.base_model())),
        geometry_(stats::geometry_of(base_.input, counts)) {
    std::ranges::stable_sort(slices_, {}, &DealtSlice::tokens);
  }

  std::optional<StoredNull> fit() const {
    const auto pairs = pairs_to_fit(slices_.size());
    stats::MoveCases between;
    stats::MoveCases from_base;
    for (std::size_t control = 1; control <= job_.options.controls; ++control) {
      auto pair = pairs.begin();
      for (std::size_t first = 0; first < slices_.size(); ++first) {
        const Side from = side_of(control, first);
        add_moves(base_, from.uses, from, slices_.size(), from_base);
        for (; pair != pairs.end() && pair->first == first; ++pair) {
          add_moves(from.model, from.uses, side_of(control, pair->second), pairs.size(), between);
        }
      }
    }
    std::optional<stats::MoveNull> first = stats::fit_null(between);
    std::optional<stats::MoveNull> second = stats::fit_null(from_base);
    if (!first || !second) return std::nullopt;
    return StoredNull{geometry_, std::move(*first), std::move(*second)};
  }

 private:
  struct Side {
    Embeddings model;
    Uses uses;
  };

  Side side_of(std::size_t control, std::size_t slice) const {
    const auto& [name, tokens] = slices_[slice];
    store::Arrays arrays = store::read_arrays(job_.folder.slice_null(name));
    return {store::read_model_input(
                job_.folder.sample_model(Sample{Sample::kControl, control}.set(), name)),
            {std::move(arrays.at(control_count_path(control))),
             std::move(arrays.at(clumping_path(control))), tokens}};
  }

  // Each of so many `comparisons` in a control gives at most its share of the cases.
  void add_moves(const Embeddings& from, const Uses& from_uses, const Side& to,
                 std::size_t comparisons, stats::MoveCases& cases) const {
    std::vector<stats::Move> moves = stats::moves_between(from, to.model);
    const std::size_t most = 1 + stats::kEnoughCases / (comparisons * job_.options.controls);
    std::vector<stats::Move> chosen;
    for (std::size_t i = 0; i < std::min(most, moves.size()); ++i) {
      stats::Move& move = chosen.emplace_back(moves[shuffled(i, moves.size(), cases.shift.size())]);
      move.from_use = from_uses[move.word];
      move.to_use = to.uses[move.word];
    }
    cases.add(geometry_, chosen);
  }

  const Job& job_;
  std::vector<DealtSlice> slices_;
  Embeddings base_;
  stats::Geometry geometry_;
};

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
  std::vector<DealtSlice> slices;
  for (const std::size_t slice : samples.dealt_slices()) {
    slices.push_back(
        {samples.name_of(slice), write_slice_null(job, samples, slice, {job.world, threads})});
  }
  on_leader(job.world, [&] {
    std::optional<StoredNull> null = NullFit(job, slices, samples.cache().counts()).fit();
    store::Notes notes{{"source", null_source(job)},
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
