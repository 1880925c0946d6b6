#include "query/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lexdrift::query {
namespace {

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
  if (values.empty()) return kUndefined;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  if (values.empty()) return kUndefined;
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  if (values.size() % 2 == 1) return *middle;
  return (*std::max_element(values.begin(), middle) + *middle) / 2;
}

double pearson(std::span<const double> x, std::span<const double> y) {
  if (x.size() < 3 || !varies(x) || !varies(y)) return kUndefined;
  const double mean_x = mean(x);
  const double mean_y = mean(y);
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - mean_x) * (x[i] - mean_x);
    xy += (x[i] - mean_x) * (y[i] - mean_y);
    yy += (y[i] - mean_y) * (y[i] - mean_y);
  }
  return xy / std::sqrt(xx * yy);
}

double spearman(std::span<const double> x, std::span<const double> y) {
  return varies(x) && varies(y) ? pearson(ranks_of(x), ranks_of(y)) : kUndefined;
}

}  // namespace lexdrift::query
