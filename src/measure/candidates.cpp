#include "measure/candidates.hpp"

#include <algorithm>
#include <limits>

#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::measure {

Candidates::Candidates(const Quantised& rows, const Quantised& columns, std::size_t k)
    : rows_(&rows),
      columns_(&columns),
      k_(k),
      capacity_(round_up(2 * k + 8, 8)),
      slack_(rows.slack(columns)),
      entries_(rows.rows() * capacity_ * sizeof(Entry)),
      sizes_(rows.rows()),
      floors_(rows.rows(), std::numeric_limits<std::int32_t>::min()) {
  floors_.resize(round_up(rows.rows(), kernels::kPanelColumns),
                 std::numeric_limits<std::int32_t>::max());
}

void Candidates::raise_floor(std::size_t row) {
  const std::span<Entry> entries(list(row), sizes_[row]);
  if (entries.size() <= k_) return;
  thread_local std::vector<std::int32_t> scores;
  scores.resize(entries.size());
  std::ranges::transform(entries, scores.begin(), &Entry::score);
  const std::int32_t floor =
      std::max(floors_[row], kernels::reached_by(scores, k_, slack_ / 4) - slack_);
  std::uint32_t kept = 0;
  for (const Entry entry : entries) {
    entries[kept] = entry;
    kept += entry.score > floor ? 1 : 0;
  }
  floors_[row] = floor;
  sizes_[row] = kept;
}

// The result lasts until this thread's next call.
std::span<const Candidates::Rescored> Candidates::closest_exactly(std::size_t row) {
  const std::span<const Entry> entries(list(row), sizes_[row]);
  for (const Entry& entry : entries) columns_->prefetch(entry.column);
  thread_local std::vector<Rescored> rescored;
  rescored.clear();
  for (const Entry& entry : entries) {
    const double cosine = rows_->exact_cosine(row, *columns_, entry.column);
    rescored.push_back({{cosine, entry.column}, entry.score});
  }
  std::ranges::sort(rescored, [](const Rescored& a, const Rescored& b) {
    return closer(a.neighbour, b.neighbour);
  });
  return std::span(rescored).first(std::min(k_, rescored.size()));
}

void Candidates::make_room(std::size_t row) {
  raise_floor(row);
  if (sizes_[row] <= (k_ + capacity_) / 2) return;
  // Too many are closer to each other than scores can tell, as among barely trained vectors.
  const std::span<const Rescored> closest = closest_exactly(row);
  std::ranges::transform(closest, list(row), [](const Rescored& kept) {
    return Entry{kept.score, static_cast<std::uint32_t>(kept.neighbour.row)};
  });
  sizes_[row] = static_cast<std::uint32_t>(closest.size());
}

void Candidates::finish(std::size_t row, std::span<Neighbour> closest) {
  raise_floor(row);
  std::ranges::transform(closest_exactly(row), closest.begin(), &Rescored::neighbour);
}

}  // namespace lexdrift::measure
