#pragma once

#include "lexdrift/pipeline/job.hpp"
#include "pipeline/folder/run_folder.hpp"

// A file that went missing is made again, but need not come out the same: threads, CPU or libraries
// may differ. These keep what was made from the old file from standing beside the new one. Where
// that is a model, they refuse without --overwrite. They need the cache, and are collective.
namespace lexdrift::pipeline {

// The models' word ids must be the cache's.
void check_vocabulary(const Job& job, RunFolder& run);

// For a job that is about to train the missing models.
void discard_orphans(const Job& job, RunFolder& run);

}  // namespace lexdrift::pipeline
