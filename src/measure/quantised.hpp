#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/buffer.hpp"
#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::measure {

// A matrix's rows at length 32,767, rounded to 16-bit integers and packed for score_panel. Their
// dot products, the scores, take half the time of float ones, and are within a known error.
// Zero rows fill the last panel. The matrix must outlive this.
class Quantised {
 public:
  Quantised(const Matrix& vectors, Threads& threads);

  std::size_t rows() const { return vectors_->rows(); }
  std::size_t pairs() const { return (vectors_->columns() + 1) / 2; }
  // `row` is the first of a group.
  const std::int32_t* packed(std::size_t row) const { return values() + row * pairs(); }

  // If one pair of rows, from here and from `other`, scores at least this much below another pair,
  // its cosine is smaller.
  std::int32_t slack(const Quantised& other) const;

  double exact_cosine(std::size_t row, const Quantised& other, std::size_t other_row) const;
  // Starts to fetch what exact_cosine needs of a row.
  void prefetch(std::size_t row) const;

 private:
  std::int32_t* values() const { return static_cast<std::int32_t*>(memory_.data()); }
  double pack(std::size_t row, std::vector<std::int16_t>& rounded);

  const Matrix* vectors_;
  Buffer memory_;
  std::vector<double> inverse_lengths_;
  double error_ = 0;  // the length of the largest change that rounding made to a row
};

}  // namespace lexdrift::measure
