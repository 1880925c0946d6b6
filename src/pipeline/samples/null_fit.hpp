#pragma once

#include "lexdrift/pipeline/job.hpp"
#include "pipeline/samples/samples.hpp"

namespace lexdrift::pipeline {

// Whether the folder holds the whole null of this base and these options. It may be one that says
// that the controls had too few words.
bool null_is_fitted(const Job& job, const Samples& samples);

// From the controls' models and measures. Collective.
void fit_null(const Job& job, const Samples& samples);

}  // namespace lexdrift::pipeline
