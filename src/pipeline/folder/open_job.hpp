#pragma once

#include <cstddef>

#include "lexdrift/base/log.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "pipeline/folder/run_folder.hpp"

namespace lexdrift::pipeline {

// Owns what a Job refers to. Once it stands, the folder is locked and agrees with the options.
class OpenJob {
 public:
  // Collective.
  OpenJob(Options options, const comm::Communicator& world, std::size_t cores);

  const Job& job() const { return job_; }
  RunFolder& run() { return run_; }

 private:
  Options options_;
  Log log_;
  RunFolder run_;
  Job job_;
};

}  // namespace lexdrift::pipeline
