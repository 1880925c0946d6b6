#include "pipeline/measuring/measure_slice.hpp"

#include <algorithm>
#include <limits>

#include "lexdrift/measure/measures.hpp"

namespace lexdrift::pipeline {
namespace {

using Lists = std::vector<measure::Neighbour>;

// Each rank gets, merged, what all ranks found for its share of the rows.
Lists merge_my_share(const comm::Communicator& ranks, const Lists& found, std::size_t k) {
  std::vector<Lists> outgoing;
  for (std::size_t r = 0; r < ranks.size(); ++r) {
    const Range rows = share(found.size() / k, r, ranks.size());
    outgoing.emplace_back(found.data() + rows.begin * k, found.data() + rows.end * k);
  }
  std::vector<Lists> incoming = ranks.exchange(outgoing);
  for (std::size_t r = 1; r < ranks.size(); ++r) {
    measure::merge_neighbours(incoming[0], incoming[r], k);
  }
  return std::move(incoming[0]);
}

std::vector<float> base_distances(const Embeddings& slice, const Embeddings& base) {
  std::vector<float> distances(slice.words.size(), std::numeric_limits<float>::quiet_NaN());
  for (std::size_t i = 0; i < slice.words.size(); ++i) {
    const auto found = std::lower_bound(base.words.begin(), base.words.end(), slice.words[i]);
    if (found == base.words.end() || *found != slice.words[i]) continue;
    const auto row = static_cast<std::size_t>(found - base.words.begin());
    distances[i] = static_cast<float>(measure::distance(slice.input.row(i), base.input.row(row)));
  }
  return distances;
}

}  // namespace

Lists find_neighbours(const comm::Communicator& ranks, Threads& threads, const Matrix& vectors,
                      std::size_t k) {
  Lists lists = measure::find_neighbours(vectors, k, threads, {ranks.rank(), ranks.size()});
  if (ranks.size() == 1) return lists;
  std::vector<Lists> outgoing(ranks.size());
  outgoing[0] = merge_my_share(ranks, lists, k);
  lists.clear();
  for (const Lists& part : ranks.exchange(outgoing)) {
    lists.insert(lists.end(), part.begin(), part.end());
  }
  return lists;
}

store::SliceMeasures measure_slice(const comm::Communicator& ranks, Threads& threads,
                                   const Embeddings& slice, const Embeddings& base,
                                   std::size_t closest) {
  const Lists lists = find_neighbours(ranks, threads, slice.input, closest);
  if (!ranks.leads()) return {};
  store::SliceMeasures measures{.words = slice.words,
                                .fcs = measure::full_specificity(slice.input),
                                .ccs = measure::closest_specificity(lists, closest),
                                .base_distance = base_distances(slice, base)};
  measures.neighbours.reserve(lists.size());
  measures.similarity.reserve(lists.size());
  for (const measure::Neighbour& neighbour : lists) {
    measures.neighbours.push_back(static_cast<std::int32_t>(slice.words.at(neighbour.row)));
    measures.similarity.push_back(static_cast<float>(neighbour.cosine));
  }
  return measures;
}

}  // namespace lexdrift::pipeline
