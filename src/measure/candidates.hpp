#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/buffer.hpp"
#include "lexdrift/measure/neighbours.hpp"
#include "measure/quantised.hpp"

namespace lexdrift::measure {

// For each row, the columns that may yet be among its `k` closest, judged by their scores.
// Different threads may work on different rows.
class Candidates {
 public:
  Candidates(const Quantised& rows, const Quantised& columns, std::size_t k);

  // By row, to the end of the last panel. A score that is not above its floor is of no interest.
  const std::int32_t* floors() const { return floors_.data(); }

  void add(std::size_t row, std::size_t column, std::int32_t score) {
    list(row)[sizes_[row]] = {score, static_cast<std::uint32_t>(column)};
    if (++sizes_[row] == capacity_) make_room(row);
  }

  // Fills `closest`, which has room for `k`.
  void finish(std::size_t row, std::span<Neighbour> closest);

 private:
  struct Entry {
    std::int32_t score;
    std::uint32_t column;
  };
  struct Rescored {
    Neighbour neighbour;
    std::int32_t score;
  };

  Entry* list(std::size_t row) { return static_cast<Entry*>(entries_.data()) + row * capacity_; }
  void make_room(std::size_t row);
  void raise_floor(std::size_t row);
  std::span<const Rescored> closest_exactly(std::size_t row);

  const Quantised* rows_;
  const Quantised* columns_;
  std::size_t k_;
  std::size_t capacity_;
  std::int32_t slack_;
  Buffer entries_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::int32_t> floors_;
};

}  // namespace lexdrift::measure
