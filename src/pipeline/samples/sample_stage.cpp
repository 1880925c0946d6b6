#include "pipeline/samples/sample_stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/train/weights.hpp"
#include "pipeline/measuring/measure_models.hpp"
#include "pipeline/samples/null_fit.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

ModelToMeasure files_of(const Job& job, const Samples& samples, const Sample& sample) {
  const std::string& slice = samples.name_of(sample.slice);
  return {fmt::format("{} of {}", sample.set(), slice),
          job.folder.sample_model(sample.set(), slice),
          job.folder.sample_measures(sample.set(), slice)};
}

std::vector<ModelToMeasure> files_of(const Job& job, const Samples& samples,
                                     const std::vector<Sample>& list) {
  std::vector<ModelToMeasure> files;
  files.reserve(list.size());
  for (const Sample& sample : list) files.push_back(files_of(job, samples, sample));
  return files;
}

// None once their null is fitted.
std::vector<Sample> needed_controls(const Job& job, const Samples& samples) {
  const bool fitted = job.world.any(job.world.leads() && null_is_fitted(job, samples));
  return fitted ? std::vector<Sample>() : samples.controls();
}

}  // namespace

SampleTraining::SampleTraining(const Job& job, const Samples& samples, train::Pace pace)
    : job_(job),
      samples_(samples),
      pace_(pace),
      controls_(batch_of(needed_controls(job, samples))),
      replicates_(batch_of(samples.replicates())) {
  if (job.options.controls != 0 && samples.dealt_slices().size() > 1 &&
      !samples.why_no_controls().empty()) {
    job.log.say(fmt::format("change will have no p-values: {}", samples.why_no_controls()));
  }
}

SampleTraining::Batch SampleTraining::batch_of(std::vector<Sample> samples) const {
  Batch batch{std::move(samples)};
  for (const Sample& sample : batch.samples) {
    const std::size_t words = train::occurring_words(samples_.cache().counts(sample.slice)).size();
    const fs::path model = files_of(job_, samples_, sample).model;
    batch.tasks.push_back({samples_.tokens(sample.slice) * pace_.epochs,
                           job_.options.train.model_bytes(words),
                           job_.world.any(job_.world.leads() && fs::exists(model))});
  }
  return batch;
}

bool SampleTraining::finished() const {
  return std::ranges::all_of(controls_.tasks, &Task::finished) &&
         std::ranges::all_of(replicates_.tasks, &Task::finished);
}

void SampleTraining::run(const Embeddings* base) const {
  if (finished()) return;
  if (samples_.deals_blocks()) {
    job_.log.say(
        "there are too few documents to deal, so blocks of consecutive sentences stand in for "
        "them; a word that only clusters in a few texts can then pass for changed");
  }
  train(controls_, "training the controls", base);
  train(replicates_, "training the replicates", base);
}

void SampleTraining::train(const Batch& batch, const std::string& label,
                           const Embeddings* base) const {
  if (std::ranges::all_of(batch.tasks, &Task::finished)) return;
  const train::Options& options = job_.options.train;
  train_side_by_side(
      job_, label, batch.tasks, [&](std::size_t task, const Team& team, Workshop& workshop) {
        const Sample& sample = batch.samples[task];
        const ModelToMeasure files = files_of(job_, samples_, sample);
        const SampleText text = samples_.text(sample, team);
        const train::Course course(text, options, pace_, derive_seed(options.seed, files.name));
        Training training(job_, team, workshop, files.name, files.model, course);
        training.run(base);
        if (base == nullptr) training.balance();
        Embeddings& model = training.model();
        train::keep_words(model, samples_.measured_words(text));
        model.positions = 0;
        model.output = {};
        training.store();
      });
}

void measure_samples(const Job& job) {
  const corpus::Cache cache(job.folder.cache());
  const Samples samples(job.options, cache);
  const std::vector<ModelToMeasure> needed = files_of(job, samples, needed_controls(job, samples));
  if (!needed.empty()) {
    measure_models(job, needed, "control slices");
    fit_null(job, samples);
  }
  on_leader(job.world, [&] {
    for (const ModelToMeasure& files : files_of(job, samples, samples.controls())) {
      fs::remove(files.model);
      fs::remove(files.measures);
    }
    if (fs::exists(job.folder.samples()) && fs::is_empty(job.folder.samples())) {
      fs::remove(job.folder.samples());
    }
  });
  measure_models(job, files_of(job, samples, samples.replicates()), "replicate slices");
}

}  // namespace lexdrift::pipeline
