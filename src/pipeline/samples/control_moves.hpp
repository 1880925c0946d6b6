#pragma once

#include "lexdrift/base/threads.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/stats/change.hpp"
#include "pipeline/samples/samples.hpp"

namespace lexdrift::pipeline {

// A sample of the moves that words make in the controls, as large as a null needs.
struct ControlMoves {
  stats::MoveCases between_slices;
  stats::MoveCases from_base;
};

// From the controls' models and the slices' parts of the null.
ControlMoves control_moves(const Job& job, const Samples& samples, const Embeddings& base,
                           const stats::Geometry& geometry, Threads& threads);

}  // namespace lexdrift::pipeline
