#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/measuring/measure_models.hpp"
#include "pipeline/samples/sample_stage.hpp"

namespace lexdrift::pipeline {

void measure_stage(const Job& job) {
  std::vector<ModelToMeasure> models;
  for (const std::string& slice : slice_names(job)) {
    models.push_back(
        {"slice " + slice, job.folder.slice_model(slice), job.folder.slice_measures(slice)});
  }
  measure_models(job, models, "slices");
  if (!job.options.imported) measure_samples(job);
}

}  // namespace lexdrift::pipeline
