#include "pipeline/samples/sample_results.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "lexdrift/pipeline/noise_floor.hpp"
#include "lexdrift/pipeline/stored_null.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/samples/null_fit.hpp"

namespace lexdrift::pipeline {
namespace {

store::Notes notes_of_null(const Job& job, const Samples& samples) {
  if (!samples.why_no_controls().empty()) return {{kNoNullNote, samples.why_no_controls()}};
  if (!null_is_fitted(job, samples)) {
    return {{kNoNullNote, "the controls are not measured yet; go on with lexdrift measure"}};
  }
  const store::Notes stored = store::read_notes(job.folder.null());
  store::Notes notes;
  for (const char* key : {kDealtNote, kNoNullNote}) {
    if (stored.contains(key)) notes[key] = stored.at(key);
  }
  return notes;
}

// Counts, for each word that both have, which of its neighbours are the replicate's too.
void count_recurrences(const store::SliceMeasures& real, const store::SliceMeasures& replicate,
                       std::vector<float>& times, std::vector<float>& chances) {
  const std::size_t closest = real.neighbours.size() / real.words.size();
  std::size_t row = 0;
  for (std::size_t i = 0; i < replicate.words.size(); ++i) {
    while (row < real.words.size() && real.words[row] < replicate.words[i]) ++row;
    if (row == real.words.size() || real.words[row] != replicate.words[i]) continue;
    const auto theirs = std::span(replicate.neighbours).subspan(i * closest, closest);
    ++chances[row];
    for (std::size_t k = row * closest; k < (row + 1) * closest; ++k) {
      times[k] += static_cast<float>(std::ranges::count(theirs, real.neighbours[k]));
    }
  }
}

}  // namespace

SampleResults::SampleResults(const Job& job, const corpus::Cache& cache)
    : job_(job),
      samples_(job.options, cache),
      null_notes_(notes_of_null(job, samples_)),
      has_replicates_(job.options.replicates != 0 &&
                      std::ranges::all_of(samples_.replicates(), [&](const Sample& sample) {
                        const std::string& slice = samples_.name_of(sample.slice);
                        return exists(job.folder.slice_measures(slice)) &&
                               exists(job.folder.sample_measures(sample.set(), slice));
                      })) {}

void SampleResults::add_notes(store::Notes& notes) const {
  notes.insert(null_notes_.begin(), null_notes_.end());
  if (!samples_.why_no_controls().empty()) notes["controls"] = std::to_string(0);
  if (has_replicates_) notes[kDealtNote] = samples_.deals_blocks() ? "blocks" : "documents";
}

void SampleResults::write(store::ResultsWriter& writer) const {
  const corpus::Cache& cache = samples_.cache();
  const bool has_null = !null_notes_.contains(kNoNullNote);
  std::optional<NoiseFloorFit> floor;
  if (has_null && has_dynamism()) floor.emplace(cache.words(), job_.options.controls);
  Threads threads(job_.threads);
  for (std::size_t slice = 0; slice < cache.slices().size(); ++slice) {
    if (has_replicates_) write_replicates(slice, writer);
    std::vector<float> counts(cache.counts(slice).begin(), cache.counts(slice).end());
    if (samples_.equal_size()) {
      const SampleText text = samples_.text(slice, {{}, threads});
      counts.assign(text.counts().begin(), text.counts().end());
      writer.add_plane(store::kSampleCounts, slice, counts);
    }
    if (!has_null) continue;
    const store::Arrays planes = write_null_planes(slice, writer);
    if (!floor) continue;
    const auto measures = store::read_measures(job_.folder.slice_measures(samples_.name_of(slice)));
    floor->add_slice(ccs_by_word(measures, cache.words()), counts,
                     [&](const std::string& path) { return planes.at(path); });
  }
  if (!has_null) return;
  const store::Arrays arrays = store::read_arrays(job_.folder.null());
  writer.add_arrays(arrays);
  if (!floor) return;
  StoredNull null;
  null.for_each_array([&](const std::string& path, auto& values) { values = arrays.at(path); });
  writer.add_arrays(noise_floor_arrays(floor->judge(null.geometry)));
}

bool SampleResults::has_dynamism() const {
  return samples_.cache().ordered() &&
         std::ranges::all_of(samples_.cache().slices(), [&](const corpus::Slice& slice) {
           return !slice.added && exists(job_.folder.slice_measures(slice.name));
         });
}

store::Arrays SampleResults::write_null_planes(std::size_t slice,
                                               store::ResultsWriter& writer) const {
  const bool added = samples_.cache().slices()[slice].added;
  const std::string& source = samples_.name_of(added ? samples_.dealt_slices().front() : slice);
  store::Arrays planes = store::read_arrays(job_.folder.slice_null(source));
  for (auto& [path, values] : planes) {
    if (added) std::ranges::fill(values, NAN);
    writer.add_plane(path, slice, values);
  }
  return planes;
}

void SampleResults::write_replicates(std::size_t slice, store::ResultsWriter& writer) const {
  using enum store::Measure;
  const std::string& name = samples_.name_of(slice);
  const store::SliceMeasures real = store::read_measures(job_.folder.slice_measures(name));
  std::vector<float> times(real.neighbours.size());
  std::vector<float> chances(real.words.size());
  for (std::size_t number = 1; number <= job_.options.replicates; ++number) {
    const store::SliceMeasures part = store::read_measures(
        job_.folder.sample_measures(Sample{Sample::kReplicate, number}.set(), name));
    writer.add_plane(path_of(kFcs, number), slice, part.words, part.fcs);
    writer.add_plane(path_of(kCcs, number), slice, part.words, part.ccs);
    writer.add_plane(path_of(kBaseDistance, number), slice, part.words, part.base_distance);
    count_recurrences(real, part, times, chances);
  }
  const std::size_t closest = times.size() / chances.size();
  for (std::size_t k = 0; k < times.size(); ++k) times[k] /= chances[k / closest];
  writer.add_plane(store::kRecurrence, slice, real.words, times, closest);
}

}  // namespace lexdrift::pipeline
