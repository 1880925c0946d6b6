#pragma once

#include "lexdrift/pipeline/job.hpp"

namespace lexdrift::pipeline {

// Writes lexdrift.h5 anew from whatever is finished in the folder. Collective.
void write_results(const Job& job);

}  // namespace lexdrift::pipeline
