#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "lexdrift/query/run.hpp"
#include "lexdrift/stats/interval.hpp"

namespace lexdrift::query {

// Intervals from a run's replicates, as more columns for a table. A run without them gets none.
class Replicates {
 public:
  explicit Replicates(const Run& run);

  std::size_t count() const { return count_; }

  void add_columns(const std::string& name, Table& table) const;
  // `in_replicate` takes a number from 1.
  void add_cells(double value, stats::Scale scale,
                 const std::function<double(std::size_t)>& in_replicate, Row& row) const;

 private:
  std::size_t count_;
  stats::PredictionIntervals intervals_;
};

}  // namespace lexdrift::query
