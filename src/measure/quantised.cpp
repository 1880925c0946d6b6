#include "measure/quantised.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "lexdrift/kernels/similarity.hpp"
#include "lexdrift/measure/measures.hpp"

namespace lexdrift::measure {
namespace {

using kernels::kGroupVectors;

// A score is at most the product of two lengths, about 2^30, and so is each partial sum.
constexpr double kLength = 32767;

}  // namespace

Quantised::Quantised(const Matrix& vectors, Threads& threads)
    : vectors_(&vectors),
      memory_(round_up(rows(), kernels::kPanelColumns) * pairs() * sizeof(std::int32_t)),
      inverse_lengths_(rows()) {
  std::vector<double> errors(threads.size());
  threads.run([&](std::size_t thread) {
    std::vector<std::int16_t> rounded(2 * pairs());
    const Range mine = share(rows(), thread, threads.size());
    double error = 0;
    for (std::size_t row = mine.begin; row < mine.end; ++row) {
      error = std::max(error, pack(row, rounded));
    }
    errors[thread] = error;
  });
  error_ = std::ranges::max(errors);
}

// Returns the length of the change that rounding made.
double Quantised::pack(std::size_t row, std::vector<std::int16_t>& rounded) {
  const std::span<const float> vector = vectors_->row(row);
  inverse_lengths_[row] = inverse_length(vector);
  const double error =
      kernels::round_scaled(vector, kLength * inverse_lengths_[row], rounded.data());
  std::int32_t* slot = values() + (row - row % kGroupVectors) * pairs() + row % kGroupVectors;
  for (std::size_t pair = 0; pair < pairs(); ++pair) {
    std::memcpy(slot + pair * kGroupVectors, &rounded[2 * pair], sizeof(std::int32_t));
  }
  return error;
}

// With a and b at length L and their changes e and f, (a + e).(b + f) - a.b = a.f + e.b + e.f,
// which by Cauchy and Schwarz is at most L |f| + L |e| + |e| |f|. Two scores may err in opposite
// directions, and the last 2 covers the rounding of doubles.
std::int32_t Quantised::slack(const Quantised& other) const {
  const double bound = kLength * (error_ + other.error_) + error_ * other.error_;
  return static_cast<std::int32_t>(2 * bound) + 2;
}

double Quantised::exact_cosine(std::size_t row, const Quantised& other,
                               std::size_t other_row) const {
  return cosine(kernels::dot(vectors_->row(row), other.vectors_->row(other_row)),
                inverse_lengths_[row], other.inverse_lengths_[other_row]);
}

void Quantised::prefetch(std::size_t row) const {
  const std::span<const float> vector = vectors_->row(row);
  for (std::size_t d = 0; d < vector.size(); d += kLineFloats) __builtin_prefetch(&vector[d]);
  __builtin_prefetch(&inverse_lengths_[row]);
}

}  // namespace lexdrift::measure
