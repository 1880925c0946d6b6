#pragma once

#include <string>
#include <vector>

#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/store/parts.hpp"

namespace lexdrift::pipeline {

store::Inventory inventory_of(const corpus::Cache& cache);

// Of a prepared corpus, or of imported vectors.
std::vector<std::string> slice_names(const Job& job);

}  // namespace lexdrift::pipeline
