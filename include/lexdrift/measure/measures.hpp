#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/measure/neighbours.hpp"

namespace lexdrift::measure {

// Throws an Error for a vector that is zero or not finite, since it has no cosines.
double inverse_length(std::span<const float> vector);

// From the vectors' dot product and inverse lengths. Every cosine is computed here, so that the
// same pair gives the same bits in every answer.
inline double cosine(double dot, double inverse_a, double inverse_b) {
  return dot * (inverse_a * inverse_b);
}
double cosine(std::span<const float> a, std::span<const float> b);

// 1 - cosine, which rounding never makes negative, and which is 0 for equal vectors.
double distance(std::span<const float> a, std::span<const float> b);

// FCS: each row's mean cosine to all the others.
std::vector<float> full_specificity(const Matrix& vectors);

// CCS: the mean cosine in each list of `k`.
std::vector<float> closest_specificity(std::span<const Neighbour> lists, std::size_t k);

// D: each word's sum of absolute changes in CCS from one slice to the next.
class Dynamism {
 public:
  explicit Dynamism(std::size_t words) : sums_(words) {}

  // NaN marks a word that the slice lacks, and makes its D NaN.
  void add_slice(std::vector<float> ccs);
  std::vector<float> values() const { return {sums_.begin(), sums_.end()}; }

 private:
  std::vector<double> sums_;
  std::vector<float> previous_;
};

// p log2(p / q) for each word, with p its share of the slice and q its share of the corpus.
std::vector<float> typicality(std::span<const std::uint64_t> slice_counts,
                              std::span<const std::uint64_t> corpus_counts);

}  // namespace lexdrift::measure
