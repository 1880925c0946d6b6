#pragma once

#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace lexdrift::stats {

inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
// With fewer cases a null is not fitted.
inline constexpr std::size_t kLeastCases = 500;
// More add time, and nothing else.
inline constexpr std::size_t kEnoughCases = 100'000;

// Values that are not negative, each with the terms that may predict it. The most useful terms come
// first, since a fit takes only as many as its cases can bear.
struct Cases {
  std::vector<float> values;
  std::vector<float> terms;  // the same number for each value

  std::size_t size() const { return values.size(); }
};

// A value beside what chance gives.
struct Verdict {
  double value = kNoValue;
  double expected = kNoValue;
  double z = kNoValue;  // the excess, in standard deviations
  double p = kNoValue;  // the chance of so large an excess
};

// The logarithm of a mean, as a linear function of terms.
struct Regression {
  std::vector<float> centres;  // of the terms that it takes
  std::vector<float> weights;  // the intercept, then one for each centred term
  // A square that takes 1 and the centred terms to a vector whose squared length is their leverage.
  std::vector<float> whitening;
};

// How a value is distributed by chance, given its terms.
struct Null {
  Regression mean;
  Regression scale;                // of the excess above the mean
  std::vector<float> scale_range;  // the least and the largest among the cases
  std::vector<float> quantiles;    // of z, at even steps from the least to where the tail starts
  std::vector<float> tail;         // its share of the cases, their number, and their mean beyond it
};

// The scale takes the first `scale_terms` terms. Gives nothing for too few cases, or equal ones.
std::optional<Null> fit_null(const Cases& cases, std::size_t scale_terms);

std::vector<Verdict> judge(const Null& null, const Cases& cases);

// Benjamini and Hochberg's q for each p. A NaN is no test, and stays.
std::vector<double> q_values(std::span<const double> p);

}  // namespace lexdrift::stats
