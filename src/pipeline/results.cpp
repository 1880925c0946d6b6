#include "pipeline/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "lexdrift/measure/measures.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/results_file.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/samples/sample_results.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

// Puts what training chose in the place of `auto`, and who trained in the place of this job.
void note_training(const fs::path& model, const std::string& prefix, store::Notes& notes) {
  if (!fs::exists(model)) return;
  const store::Notes trained = store::read_notes(model);
  for (const std::string key : {"epochs", "alpha", "ranks", "threads"}) {
    const auto option = notes.find(prefix + key);
    if (option != notes.end() && trained.contains(key)) option->second = trained.at(key);
  }
}

store::Notes root_notes(const Job& job, const store::Inventory& inventory) {
  store::Notes notes;
  for (const Setting& setting : job.options.settings) {
    // Of imported vectors we know only how they were measured.
    if (job.options.imported && setting.affects < Affects::kMeasures) continue;
    if (setting.affects == Affects::kThisJob) continue;
    notes[setting.name] = fmt::to_string(fmt::join(setting.values, "\n"));
  }
  notes["version"] = LEXDRIFT_VERSION;
  notes["ranks"] = std::to_string(job.world.size());
  notes["threads"] = std::to_string(job.threads);
  notes["fingerprint"] = job.options.fingerprint;
  if (inventory.slices.empty()) return notes;
  const bool has_base = fs::exists(job.folder.base_model());
  note_training(job.folder.base_model(), "", notes);
  // In a chain from scratch, the middle slice is one that starts from a trained model.
  const fs::path slice = job.folder.slice_model(inventory.slices[inventory.slices.size() / 2]);
  note_training(slice, has_base ? "slice-" : "", notes);
  return notes;
}

void add_typicality(const corpus::Cache& cache, store::ResultsWriter& writer) {
  std::vector<std::uint64_t> whole(cache.counts().begin(), cache.counts().end());
  for (std::size_t s = 0; s < cache.slices().size(); ++s) {
    if (!cache.slices()[s].added) continue;
    std::ranges::transform(whole, cache.counts(s), whole.begin(), std::plus());
  }
  for (std::size_t s = 0; s < cache.slices().size(); ++s) {
    writer.add_typicality(s, measure::typicality(cache.counts(s), whole));
  }
}

void add_measures(const store::Folder& folder, const store::Inventory& inventory,
                  store::ResultsWriter& writer) {
  measure::Dynamism dynamism(inventory.words.size());
  for (std::size_t s = 0; s < inventory.slices.size(); ++s) {
    const store::SliceMeasures part =
        store::read_measures(folder.slice_measures(inventory.slices[s]));
    writer.add_measures(s, part);
    dynamism.add_slice(ccs_by_word(part, inventory.words.size()));
  }
  if (inventory.ordered && inventory.slices.size() > 1) writer.add_dynamism(dynamism.values());
}

void write_file(const Job& job) {
  const store::Folder& folder = job.folder;
  std::optional<corpus::Cache> cache;
  if (!job.options.imported) cache.emplace(folder.cache());
  const store::Inventory inventory =
      cache ? inventory_of(*cache) : store::read_inventory(folder.imported());

  store::Notes notes = root_notes(job, inventory);
  std::optional<SampleResults> samples;
  if (cache) {
    notes["format"] = cache->format();
    notes["unit"] = cache->unit();
    samples.emplace(job, *cache).add_notes(notes);
  } else {
    notes["controls"] = std::to_string(0);
  }
  store::ResultsWriter writer(folder, inventory, notes);
  for (std::size_t s = 0; inventory.has_counts() && cache && s < inventory.slices.size(); ++s) {
    writer.add_counts(s, cache->counts(s));
  }
  // All slices or none, since NaN would say that a slice lacks the word.
  const auto measured = [&](const std::string& s) { return fs::exists(folder.slice_measures(s)); };
  if (!inventory.slices.empty() && std::ranges::all_of(inventory.slices, measured)) {
    add_measures(folder, inventory, writer);
    if (cache) add_typicality(*cache, writer);
  }
  if (samples && inventory.has_counts()) samples->write(writer);
  if (fs::exists(folder.map())) writer.add_map(store::read_map(folder.map()));
  writer.publish();
}

}  // namespace

void write_results(const Job& job) {
  job.world.barrier();
  if (job.world.leads()) write_file(job);
  job.world.barrier();
}

}  // namespace lexdrift::pipeline
