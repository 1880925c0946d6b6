#pragma once

#include <limits>
#include <span>
#include <vector>

// Each is NaN where it is not defined.
namespace lexdrift::query {

inline constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();

double mean(std::span<const double> values);
double median(std::vector<double> values);

// These need three pairs, since any two correlate perfectly.
double pearson(std::span<const double> x, std::span<const double> y);
double spearman(std::span<const double> x, std::span<const double> y);  // ties share their ranks

}  // namespace lexdrift::query
