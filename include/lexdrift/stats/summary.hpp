#pragma once

#include <span>
#include <vector>

#include "lexdrift/stats/null.hpp"

// Each is kNoValue where it is not defined.
namespace lexdrift::stats {

double mean(std::span<const double> values);
double deviation(std::span<const double> values);  // the standard one, of a sample
double median(std::vector<double> values);

// These need three pairs, since any two correlate perfectly.
double pearson(std::span<const double> x, std::span<const double> y);
double spearman(std::span<const double> x, std::span<const double> y);  // ties share their ranks

}  // namespace lexdrift::stats
