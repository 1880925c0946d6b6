#pragma once

#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/store/results_file.hpp"
#include "pipeline/samples/samples.hpp"

namespace lexdrift::pipeline {

// What controls, replicates and --equal-size add to lexdrift.h5, as far as they are finished.
class SampleResults {
 public:
  SampleResults(const Job& job, const corpus::Cache& cache);

  void add_notes(store::Notes& notes) const;
  void write(store::ResultsWriter& writer) const;

 private:
  // Whether all slices are in order, measured and covered by the null.
  bool has_dynamism() const;
  store::Arrays write_null_planes(std::size_t slice, store::ResultsWriter& writer) const;
  void write_replicates(std::size_t slice, store::ResultsWriter& writer) const;

  const Job& job_;
  Samples samples_;
  store::Notes null_notes_;
  bool has_replicates_;
};

}  // namespace lexdrift::pipeline
