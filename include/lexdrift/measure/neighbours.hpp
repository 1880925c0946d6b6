#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::measure {

// The default fills a list that has too few neighbours, and sorts last.
struct Neighbour {
  double cosine = -std::numeric_limits<double>::infinity();
  std::uint64_t row = std::numeric_limits<std::uint64_t>::max();

  bool exists() const { return row != Neighbour().row; }
  friend bool operator==(const Neighbour&, const Neighbour&) = default;
};

// The order of neighbours everywhere: ties go to the lower row.
inline bool closer(const Neighbour& a, const Neighbour& b) {
  return a.cosine > b.cosine || (a.cosine == b.cosine && a.row < b.row);
}

// One of several searches that share the pairs of rows among them.
struct SearchPart {
  std::size_t index = 0;
  std::size_t count = 1;
};

// For each row in turn, the `k` other rows with the largest cosines, closest first. They are exact,
// and so the same for any threads and, once merged, any parts.
// Throws an Error for a row that is zero or not finite, and Stopped on request.
std::vector<Neighbour> find_neighbours(const Matrix& vectors, std::size_t k, Threads& threads,
                                       SearchPart part = {});

// Likewise for each row of `queries`, among all rows of `vectors`.
std::vector<Neighbour> find_closest(const Matrix& queries, const Matrix& vectors, std::size_t k,
                                    Threads& threads);

// Keeps in each list of `k` the closest of it and of the same list in `other`.
void merge_neighbours(std::span<Neighbour> lists, std::span<const Neighbour> other, std::size_t k);

}  // namespace lexdrift::measure
