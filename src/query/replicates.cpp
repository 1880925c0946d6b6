#include "query/replicates.hpp"

namespace lexdrift::query {

Replicates::Replicates(const Run& run)
    : count_(run.file().has(store::kRecurrence) ? std::stoul(run.setting("replicates")) : 0),
      intervals_(count_) {}

void Replicates::add_columns(const std::string& name, Table& table) const {
  if (count_ != 0) table.columns.insert(table.columns.end(), {name + "_low", name + "_high"});
}

void Replicates::add_cells(double value, stats::Scale scale,
                           const std::function<double(std::size_t)>& in_replicate, Row& row) const {
  if (count_ == 0) return;
  std::vector<double> values(count_);
  for (std::size_t i = 0; i < count_; ++i) values[i] = in_replicate(i + 1);
  const auto [low, high] = intervals_.around(value, values, scale);
  row.insert(row.end(), {low, high});
}

}  // namespace lexdrift::query
