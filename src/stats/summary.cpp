#include "lexdrift/stats/summary.hpp"

#include <algorithm>
#include <cmath>
// Boost 1.74 uses sqrt here without including it.
#include <boost/math/statistics/bivariate_statistics.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

namespace lexdrift::stats {
namespace {

namespace statistics = boost::math::statistics;

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  std::vector<double> ranks(values.size());
  std::ranges::transform(values, ranks.begin(), [&](double value) {
    const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
    return static_cast<double>((first - sorted.begin()) + (end - sorted.begin())) / 2;
  });
  return ranks;
}

bool varies(std::span<const double> values) {
  return std::ranges::none_of(values, [](double value) { return std::isnan(value); }) &&
         std::ranges::adjacent_find(values, std::not_equal_to()) != values.end();
}

}  // namespace

double mean(std::span<const double> values) {
  return values.empty() ? kNoValue : statistics::mean(values.begin(), values.end());
}

double deviation(std::span<const double> values) {
  if (values.size() < 2) return kNoValue;
  return std::sqrt(statistics::sample_variance(values.begin(), values.end()));
}

double median(std::vector<double> values) {
  return values.empty() ? kNoValue : statistics::median(values);
}

double pearson(std::span<const double> x, std::span<const double> y) {
  if (x.size() < 3 || !varies(x) || !varies(y)) return kNoValue;
  return statistics::correlation_coefficient(x, y);
}

double spearman(std::span<const double> x, std::span<const double> y) {
  return varies(x) && varies(y) ? pearson(ranks_of(x), ranks_of(y)) : kNoValue;
}

}  // namespace lexdrift::stats
