#pragma once

#include <string>
#include <vector>

#include "lexdrift/pipeline/options.hpp"

namespace lexdrift::cli {

// The options of a job. The command line wins over the INI file that it names. Where neither names
// any input, or with --add-slices, both win over the options stored in the run's folder.
pipeline::Options read_job_arguments(const std::vector<std::string>& arguments, bool planning);

}  // namespace lexdrift::cli
