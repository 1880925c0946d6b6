#pragma once

#include <span>
#include <string>

#include "lexdrift/corpus/input.hpp"
#include "lexdrift/pipeline/job.hpp"

namespace lexdrift::pipeline {

// Adds the slices in `added` to the finished cache. Collective, and safe to repeat.
void extend_stage(const Job& job, std::span<const corpus::InputFile> added);

// Why the prepared corpus cannot be trained and measured, with the remedy; empty if it can.
std::string slice_problem(const Job& job);

// Throws that as an Error. For a job that is about to train.
void check_slices(const Job& job);

}  // namespace lexdrift::pipeline
