#include "lexdrift/train/replica.hpp"

#include <algorithm>
#include <bit>

namespace lexdrift::train {
namespace {
constexpr std::size_t kSlabBytes = std::size_t{4} << 20;
}

Replica::Replica(Matrix& layer, std::size_t rows_per_entry, bool alone)
    : layer_(layer.data()),
      entry_floats_(rows_per_entry * layer.stride()),
      alone_(alone),
      copies_(alone ? 0 : layer.rows() / rows_per_entry),
      touched_((copies_.size() + 63) / 64),
      entries_per_slab_(kSlabBytes / (entry_floats_ * sizeof(float))) {}

void Replica::touch(std::span<const Entry> entries, float** rows) {
  if (alone_) {
    std::ranges::transform(entries, rows, [&](Entry entry) { return original(entry); });
    return;
  }
  // Separate passes let the cache misses of each overlap.
  std::ranges::transform(entries, rows, [&](Entry entry) { return copies_[entry]; });
  fresh_.clear();
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (rows[i] == nullptr) rows[i] = make_room(entries[i]);
  }
  constexpr std::size_t kLead = 4;
  for (std::size_t i = 0; i < fresh_.size() + kLead; ++i) {
    if (i < fresh_.size()) {
      prefetch({original(fresh_[i]), entry_floats_});
      prefetch({copies_[fresh_[i]], entry_floats_});
    }
    if (i < kLead) continue;
    std::copy_n(original(fresh_[i - kLead]), entry_floats_, copies_[fresh_[i - kLead]]);
  }
}

float* Replica::make_room(Entry entry) {
  if (copies_[entry] != nullptr) return copies_[entry];
  if (used_ == slabs_.size() * entries_per_slab_) slabs_.emplace_back(kSlabBytes);
  copies_[entry] = static_cast<float*>(slabs_[used_ / entries_per_slab_].data()) +
                   used_ % entries_per_slab_ * entry_floats_;
  ++used_;
  touched_[entry / 64] |= std::uint64_t{1} << (entry % 64);
  fresh_.push_back(entry);
  return copies_[entry];
}

void Replica::clear() {
  for (std::size_t i = 0; i < touched_.size(); ++i) {
    for (std::uint64_t& bits = touched_[i]; bits != 0; bits &= bits - 1) {
      copies_[i * 64 + static_cast<std::size_t>(std::countr_zero(bits))] = nullptr;
    }
  }
  used_ = 0;
}

std::size_t Replica::bytes() const {
  return slabs_.size() * kSlabBytes + copies_.size() * sizeof(float*) +
         touched_.size() * sizeof(std::uint64_t);
}

}  // namespace lexdrift::train
