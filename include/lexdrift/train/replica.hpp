#pragma once

#include <cstdint>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/train/sampler.hpp"

namespace lexdrift::train {

// A worker's view of one layer. A lone worker trains the layer itself. One of several copies an
// entry's rows when it first touches them in a round, so its memory follows the rows it touches.
class Replica {
 public:
  Replica(Matrix& layer, std::size_t rows_per_entry, bool alone);

  // The entry's rows, one after another. They stay in place until `clear`.
  float* touch(Entry entry) {
    if (alone_) return layer_ + entry * entry_floats_;
    float* rows = copies_[entry];
    return rows != nullptr ? rows : copy(entry);
  }

  // Null unless the entry was touched in this round.
  const float* find(Entry entry) const { return copies_[entry]; }
  // One bit for each entry.
  const std::vector<std::uint64_t>& touched() const { return touched_; }

  // Forgets the copies, and keeps their memory for the next round.
  void clear();
  std::size_t bytes() const;

 private:
  float* copy(Entry entry);

  float* layer_;
  std::size_t entry_floats_;
  bool alone_;
  std::vector<float*> copies_;
  std::vector<std::uint64_t> touched_;
  std::size_t entries_per_slab_;
  std::vector<Buffer> slabs_;
  std::size_t used_ = 0;
};

}  // namespace lexdrift::train
