#pragma once

#include <string>
#include <vector>

#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/store/parts.hpp"
#include "lexdrift/train/options.hpp"

namespace lexdrift::pipeline {

store::Inventory inventory_of(const corpus::Cache& cache);

// Of a prepared corpus, or of imported vectors.
std::vector<std::string> slice_names(const Job& job);

// NaN for the words that are not measured.
std::vector<float> ccs_by_word(const store::SliceMeasures& measures, std::size_t words);

// By tokens. Independent slices are rotated onto it.
std::size_t largest_slice(const corpus::Cache& cache);

// The slices' numbers, as a chain takes them.
std::vector<std::size_t> chain_order(const train::Options& options, std::size_t slices);

}  // namespace lexdrift::pipeline
