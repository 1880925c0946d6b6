#pragma once

#include "lexdrift/pipeline/job.hpp"
#include "pipeline/folder/run_folder.hpp"

namespace lexdrift::pipeline {

// Makes the folder agree with the job's options and input. It deletes what is out of date and cheap
// to make again, and refuses where training would be lost. With --add-slices it extends the cache.
// Collective.
void reconcile(const Job& job, RunFolder& run);

}  // namespace lexdrift::pipeline
