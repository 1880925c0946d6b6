#include "query/chance.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/pipeline/noise_floor.hpp"
#include "lexdrift/query/measures.hpp"

namespace lexdrift::query {

bool has_null(const Run& run) { return run.file().has(pipeline::kNullGroup); }

Chance::Chance(const Run& run) : run_(&run) {
  if (!has_null(run)) return;
  null_.emplace().for_each_array([&](const std::string& path, std::vector<float>& values) {
    values = run.file().array(path);
  });
}

std::string Chance::why_not(std::span<const std::size_t> slices) const {
  if (run_->imported()) return "imported vectors have no controls";
  if (!null_) return run_->setting(pipeline::kNoNullNote);
  for (const std::size_t slice : slices) {
    if (slice == kBase) continue;
    if (std::ranges::all_of(run_->file().array(pipeline::clumping_path(0), slice),
                            [](float value) { return std::isnan(value); })) {
      return fmt::format("{} was added later, so the base and the controls have not seen it",
                         run_->name(slice));
    }
  }
  return "";
}

void Chance::remark_on(std::span<const double> q, std::vector<std::string>& remarks) const {
  remarks.push_back(fmt::format("{} of {} tests have q <= {}.",
                                std::ranges::count_if(q, [](double x) { return x <= kFlagged; }),
                                std::ranges::count_if(q, [](double x) { return !std::isnan(x); }),
                                kFlagged));
  const std::string blocks =
      "The controls dealt blocks of sentences, for want of documents, so a word that only clusters "
      "in a few texts can pass for changed.";
  if (run_->setting(pipeline::kDealtNote) == "blocks") remark_once(remarks, blocks);
}

pipeline::Uses Chance::uses(std::size_t slice) const {
  const std::vector<std::uint64_t> whole = run_->trained_counts(slice);
  const std::vector<float> counts(whole.begin(), whole.end());
  return {counts, run_->file().array(pipeline::clumping_path(0), slice),
          pipeline::Uses::tokens_of(counts)};
}

std::vector<stats::MoveVerdict> Chance::judge(std::span<const stats::Move> moves,
                                              bool from_base) const {
  return stats::judge(from_base ? null_->from_base : null_->between_slices, null_->geometry, moves);
}

std::vector<stats::Verdict> Chance::judge_dynamism(std::span<const std::size_t> slices) const {
  const store::ResultsFile& file = run_->file();
  pipeline::NoiseFloorFit fit(run_->words().size(), std::stoul(run_->setting("controls")));
  for (const std::size_t slice : slices) {
    const std::vector<std::uint64_t> counts = run_->trained_counts(slice);
    fit.add_slice(file.values(store::Measure::kCcs, slice),
                  std::vector<float>(counts.begin(), counts.end()),
                  [&](const std::string& path) { return file.array(path, slice); });
  }
  return fit.judge(null_->geometry);
}

NoiseFloor::NoiseFloor(const Run& run, std::span<const std::size_t> slices,
                       const std::string& prefix, Table& table) {
  if (!has_null(run)) return;
  for (const char* name : {"expected", "excess", "z", "p", "q"}) {
    table.columns.push_back(prefix + name);
  }
  const Chance chance(run);
  std::string why_not;
  if (slices.size() == run.slices().size() && run.file().has(pipeline::kNoiseFloorGroup)) {
    verdicts_ =
        pipeline::read_noise_floor([&](const std::string& path) { return run.file().array(path); });
  } else if (why_not = chance.why_not(slices); why_not.empty()) {
    verdicts_ = chance.judge_dynamism(slices);
    if (verdicts_.empty()) why_not = "too few words of the controls are in all these slices";
  }
  verdicts_.resize(run.words().size());
  std::vector<double> p(verdicts_.size());
  std::ranges::transform(verdicts_, p.begin(), &stats::Verdict::p);
  q_ = stats::q_values(p);
  if (!why_not.empty()) {
    table.remarks.push_back(fmt::format("Dynamism has no noise floor: {}.", why_not));
  } else {
    chance.remark_on(q_, table.remarks);
  }
}

void NoiseFloor::add_cells(WordId word, Row& row) const {
  if (verdicts_.empty()) return;
  const auto& [value, expected, z, p] = verdicts_[word];
  row.insert(row.end(), {expected, value - expected, z, p, q_[word]});
}

}  // namespace lexdrift::query
