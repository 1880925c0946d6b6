#include "pipeline/training/merge.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <utility>

namespace lexdrift::pipeline {
namespace {

using train::Entry;

constexpr std::size_t kGroup = 64;
// A thread's rows in a batch should stay in its cache between the steps of the exchange, and a
// whole batch should be small beside a model.
constexpr std::size_t kBatchBytesPerThread = std::size_t{256} << 10;
constexpr std::size_t kMaxBatchBytes = std::size_t{64} << 20;

std::uint64_t bit_of(Entry entry) { return std::uint64_t{1} << (entry % kGroup); }

template <class Visit>
void for_each_entry(const std::vector<std::uint64_t>& bitmap, std::size_t group,
                    const Visit& visit) {
  for (std::uint64_t bits = bitmap[group]; bits != 0; bits &= bits - 1) {
    visit(static_cast<Entry>(group * kGroup + static_cast<std::size_t>(std::countr_zero(bits))));
  }
}

void unite(std::vector<std::uint64_t>& bitmap, const std::vector<std::uint64_t>& other) {
  std::ranges::transform(bitmap, other, bitmap.begin(), std::bit_or());
}

}  // namespace

void LayerMerge::Parcel::lay_out(const std::vector<std::uint64_t>& bits, Range groups,
                                 std::size_t entry_floats) {
  starts.clear();
  used = 0;
  for (Group group = groups.begin; group < groups.end; ++group) {
    starts.push_back(used);
    used += static_cast<std::size_t>(std::popcount(bits[group])) * entry_floats;
  }
  if (floats.size() < used) floats.resize(used);
}

LayerMerge::LayerMerge(const comm::Communicator& ranks, Threads& threads, Matrix& layer,
                       std::size_t rows_per_entry, train::MergeRule rule,
                       std::vector<train::Replica*> replicas)
    : ranks_(ranks),
      threads_(threads),
      layer_(layer),
      rows_per_entry_(rows_per_entry),
      entry_floats_(rows_per_entry * layer.stride()),
      rule_(std::move(rule)),
      summary_floats_(rows_per_entry * rule_.summary_floats()),
      replicas_(std::move(replicas)),
      outgoing_(ranks.size()),
      incoming_(ranks.size()),
      scratch_(threads.size(), std::vector<float>(summary_floats_)) {}

std::uint64_t LayerMerge::merge() {
  gather_touched();
  if (ranks_.size() == 1) {
    threads_.for_each(touched_.size(), [&](Group group, std::size_t thread) {
      merge_group(group, 0, scratch_[thread]);
    });
    return 0;
  }
  const std::size_t batch_bytes =
      std::min(kMaxBatchBytes, kBatchBytesPerThread * threads_.size() * ranks_.size());
  const std::size_t group_bytes = kGroup * entry_floats_ * sizeof(float);
  const std::size_t batch = round_up(batch_bytes / group_bytes + 1, ranks_.size());
  std::uint64_t sent = (ranks_.size() - 1) * touched_.size() * sizeof(std::uint64_t);
  for (Group first = 0; first < touched_.size(); first += batch) {
    sent += merge_batch({first, std::min(first + batch, touched_.size())});
  }
  return sent;
}

// With every rank's bitmap at hand, both ends of a message know which rows it holds.
void LayerMerge::gather_touched() {
  touched_.assign(replicas_.front()->touched().size(), 0);
  for (const train::Replica* replica : replicas_) unite(touched_, replica->touched());
  touched_by_ = ranks_.all_gather(touched_);
  for (const auto& bitmap : touched_by_) unite(touched_, bitmap);
}

std::uint64_t LayerMerge::merge_batch(Range batch) {
  const std::size_t me = ranks_.rank();
  const std::size_t owned_size = (batch.size() + ranks_.size() - 1) / ranks_.size();
  const auto owned = [&](std::size_t rank) {
    return Range{std::min(batch.end, batch.begin + rank * owned_size),
                 std::min(batch.end, batch.begin + (rank + 1) * owned_size)};
  };
  // Calls `work(group, its rows in the owner's parcel)` for the groups of the other ranks.
  const auto for_others = [&](std::vector<Parcel>& parcels, const auto& work) {
    threads_.for_each(batch.size(), [&](std::size_t i, std::size_t /*thread*/) {
      Parcel& parcel = parcels[i / owned_size];
      if (i / owned_size == me) return;
      work(batch.begin + i, parcel.floats.data() + parcel.starts[i % owned_size]);
    });
  };

  std::vector<const Parcel*> parcels;
  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
    parcels.push_back(&outgoing_[rank]);
    if (rank == me) continue;
    outgoing_[rank].lay_out(touched_by_[me], owned(rank), summary_floats_);
    incoming_[rank].lay_out(touched_by_[rank], owned(me), summary_floats_);
  }
  for_others(outgoing_, [&](Group group, float* summaries) { pack_group(group, summaries); });
  const std::uint64_t sent = exchange(parcels);

  outgoing_[me].lay_out(touched_, owned(me), entry_floats_);
  threads_.for_each(owned(me).size(), [&](std::size_t i, std::size_t thread) {
    merge_group(owned(me).begin + i, i, scratch_[thread]);
  });

  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
    if (rank != me) incoming_[rank].lay_out(touched_, owned(rank), entry_floats_);
  }
  std::ranges::fill(parcels, &outgoing_[me]);
  const std::uint64_t returned = exchange(parcels);
  for_others(incoming_, [&](Group group, const float* rows) { unpack_group(group, rows); });
  return sent + returned;
}

std::uint64_t LayerMerge::exchange(const std::vector<const Parcel*>& outgoing) {
  std::vector<std::span<const std::byte>> send(ranks_.size());
  std::vector<std::span<std::byte>> receive(ranks_.size());
  std::uint64_t bytes = 0;
  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
    if (rank == ranks_.rank()) continue;
    send[rank] = std::as_bytes(std::span(outgoing[rank]->floats).first(outgoing[rank]->used));
    receive[rank] =
        std::as_writable_bytes(std::span(incoming_[rank].floats).first(incoming_[rank].used));
    bytes += send[rank].size();
  }
  ranks_.exchange_bytes(send, receive);
  return bytes;
}

// As for_each_entry, with each entry's rows and their copies fetched a few entries ahead.
template <class Visit>
void LayerMerge::for_each_fetched(const std::vector<std::uint64_t>& bitmap, Group group,
                                  const Visit& visit) const {
  constexpr std::size_t kLead = 3;
  std::array<Entry, kGroup> entries;
  std::size_t count = 0;
  for_each_entry(bitmap, group, [&](Entry entry) { entries[count++] = entry; });
  for (std::size_t i = 0; i < count + kLead; ++i) {
    if (i < count) {
      prefetch({rows_of(entries[i]), entry_floats_});
      for (const train::Replica* replica : replicas_) {
        if (const float* copy = replica->find(entries[i])) prefetch({copy, entry_floats_});
      }
    }
    if (i >= kLead) visit(entries[i - kLead]);
  }
}

// Null unless one worker of this rank, and no other anywhere, has touched the entry.
const float* LayerMerge::only_copy(Entry entry) const {
  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
    if (rank != ranks_.rank() && (touched_by_[rank][entry / kGroup] & bit_of(entry)) != 0) {
      return nullptr;
    }
  }
  const float* only = nullptr;
  for (const train::Replica* replica : replicas_) {
    const float* copy = replica->find(entry);
    if (copy != nullptr && std::exchange(only, copy) != nullptr) return nullptr;
  }
  return only;
}

// The changes of this rank's workers.
void LayerMerge::summarise(Entry entry, float* summaries) const {
  std::fill_n(summaries, summary_floats_, 0.F);
  const std::size_t stride = layer_.stride();
  for (const train::Replica* replica : replicas_) {
    const float* copy = replica->find(entry);
    if (copy == nullptr) continue;
    for (std::size_t row = 0; row < rows_per_entry_; ++row) {
      rule_.add_change(summaries + row * rule_.summary_floats(), copy + row * stride,
                       rows_of(entry) + row * stride);
    }
  }
}

void LayerMerge::pack_group(Group group, float* summaries) const {
  for_each_fetched(touched_by_[ranks_.rank()], group, [&](Entry entry) {
    summarise(entry, summaries);
    summaries += summary_floats_;
  });
}

void LayerMerge::merge_entry(Entry entry, std::size_t place, std::vector<float>& summaries) {
  summarise(entry, summaries.data());
  for (std::size_t rank = 0; rank < ranks_.size(); ++rank) {
    const std::uint64_t bits = touched_by_[rank][entry / kGroup];
    if (rank == ranks_.rank() || (bits & bit_of(entry)) == 0) continue;
    const float* theirs = incoming_[rank].floats.data() + incoming_[rank].starts[place] +
                          std::popcount(bits & (bit_of(entry) - 1)) * summary_floats_;
    for (std::size_t at = 0; at < summary_floats_; at += rule_.summary_floats()) {
      rule_.add_summary(&summaries[at], theirs + at);
    }
  }
  for (std::size_t row = 0; row < rows_per_entry_; ++row) {
    rule_.apply(rows_of(entry) + row * layer_.stride(), &summaries[row * rule_.summary_floats()]);
  }
}

// `place` is the group's number among those that this rank owns in the batch.
void LayerMerge::merge_group(Group group, std::size_t place, std::vector<float>& summaries) {
  Parcel& merged = outgoing_[ranks_.rank()];
  std::size_t count = 0;
  for_each_fetched(touched_, group, [&](Entry entry) {
    if (const float* copy = only_copy(entry)) {
      std::copy_n(copy, entry_floats_, rows_of(entry));  // as the rule would have it
    } else {
      merge_entry(entry, place, summaries);
    }
    if (ranks_.size() == 1) return;
    std::copy_n(rows_of(entry), entry_floats_,
                &merged.floats[merged.starts[place] + count++ * entry_floats_]);
  });
}

void LayerMerge::unpack_group(Group group, const float* rows) {
  for_each_entry(touched_, group, [&](Entry entry) {
    std::copy_n(rows, entry_floats_, rows_of(entry));
    rows += entry_floats_;
  });
}

}  // namespace lexdrift::pipeline
