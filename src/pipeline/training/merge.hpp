#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/train/merge_rule.hpp"
#include "lexdrift/train/replica.hpp"

namespace lexdrift::pipeline {

// Merges all workers' copies of one layer into every rank's model, at the end of a round.
// Each row has an owner among the ranks. The others send it a summary of their workers' changes,
// and get the new row back. Only touched rows travel, a batch at a time.
class LayerMerge {
 public:
  // `replicas` are those of this rank's workers.
  LayerMerge(const comm::Communicator& ranks, Threads& threads, Matrix& layer,
             std::size_t rows_per_entry, train::MergeRule rule,
             std::vector<train::Replica*> replicas);

  // Before either layer is merged, since each rule looks at the other layer.
  void aim() { rule_.aim(); }
  // Collective. Returns the bytes that this rank sent.
  std::uint64_t merge();

 private:
  // The entries that one word of a bitmap stands for.
  using Group = std::size_t;
  // Rows on their way to or from one rank.
  struct Parcel {
    std::vector<float> floats;
    std::size_t used = 0;
    std::vector<std::size_t> starts;  // of each group's rows in `floats`

    // Makes room for the entries of `groups` that are set in `bits`.
    void lay_out(const std::vector<std::uint64_t>& bits, Range groups, std::size_t entry_floats);
  };

  void gather_touched();
  std::uint64_t merge_batch(Range batch);
  std::uint64_t exchange(const std::vector<const Parcel*>& outgoing);

  template <class Visit>
  void for_each_fetched(const std::vector<std::uint64_t>& bitmap, Group group,
                        const Visit& visit) const;
  const float* only_copy(train::Entry entry) const;
  void summarise(train::Entry entry, float* summaries) const;
  void merge_entry(train::Entry entry, std::size_t place, std::vector<float>& summaries);
  void pack_group(Group group, float* summaries) const;
  void merge_group(Group group, std::size_t place, std::vector<float>& summaries);
  void unpack_group(Group group, const float* rows);

  float* rows_of(train::Entry entry) const { return layer_.data() + entry * entry_floats_; }

  const comm::Communicator& ranks_;
  Threads& threads_;
  Matrix& layer_;
  std::size_t rows_per_entry_;
  std::size_t entry_floats_;
  train::MergeRule rule_;
  std::size_t summary_floats_;  // for all rows of an entry
  std::vector<train::Replica*> replicas_;

  std::vector<std::vector<std::uint64_t>> touched_by_;  // by rank
  std::vector<std::uint64_t> touched_;                  // by anyone
  std::vector<Parcel> outgoing_;  // by rank; this rank's own holds its merged rows
  std::vector<Parcel> incoming_;
  std::vector<std::vector<float>> scratch_;  // by thread
};

}  // namespace lexdrift::pipeline
