#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "lexdrift/pipeline/job.hpp"

namespace lexdrift::pipeline {

struct ModelToMeasure {
  std::string name;  // as "slice 1990"
  std::filesystem::path model;
  std::filesystem::path measures;
};

// Writes the measures of those that lack them. Collective. `kind` is for the log, as "slices".
void measure_models(const Job& job, std::span<const ModelToMeasure> models, std::string_view kind);

}  // namespace lexdrift::pipeline
