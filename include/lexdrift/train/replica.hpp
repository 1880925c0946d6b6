#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/train/sampler.hpp"

namespace lexdrift::train {

// A worker's view of one layer. A lone worker trains the layer itself. One of several copies an
// entry's rows when it first touches them in a round, so its memory follows the rows it touches.
class Replica {
 public:
  Replica(Matrix& layer, std::size_t rows_per_entry, bool alone);

  // Sets rows[i] to the first of the rows of entries[i]. They stay in place until `clear`.
  void touch(std::span<const Entry> entries, float** rows);

  // Null unless the entry was touched in this round.
  const float* find(Entry entry) const { return copies_[entry]; }
  // One bit for each entry.
  const std::vector<std::uint64_t>& touched() const { return touched_; }

  // Forgets the copies, and keeps their memory for the next round.
  void clear();
  std::size_t bytes() const;

 private:
  float* make_room(Entry entry);
  float* original(Entry entry) const { return layer_ + entry * entry_floats_; }

  float* layer_;
  std::size_t entry_floats_;
  bool alone_;
  std::vector<float*> copies_;
  std::vector<std::uint64_t> touched_;
  std::size_t entries_per_slab_;
  std::vector<Buffer> slabs_;
  std::size_t used_ = 0;
  std::vector<Entry> fresh_;  // those that have room but are not yet copied
};

}  // namespace lexdrift::train
