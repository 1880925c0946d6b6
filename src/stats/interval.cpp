#include "lexdrift/stats/interval.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

#include "lexdrift/stats/summary.hpp"

namespace lexdrift::stats {
namespace {

// A replicate cannot bring words that its slice lacks, as another sample would, and FCS and CCS
// depend on the other words. Without this factor, which is measured, their intervals cover 85%.
constexpr double kUnseenWordsFactor = 1.2;

}  // namespace

PredictionIntervals::PredictionIntervals(std::size_t replicates) : factors_(2, kNoValue) {
  for (std::size_t count = 2; count <= replicates; ++count) {
    const boost::math::students_t t(static_cast<double>(count - 1));
    // Both the value and the other sample's have the replicates' variance.
    factors_.push_back(quantile(t, 0.95) * std::sqrt(2.0));
  }
}

Interval PredictionIntervals::around(double value, std::span<const double> replicates,
                                     Scale scale) const {
  std::vector<double> values;
  for (const double replicate : replicates) {
    // A distance varies in proportion to its level.
    const double scaled = scale == Scale::kDistance ? std::log(replicate) : replicate;
    if (std::isfinite(scaled)) values.push_back(scaled);
  }
  if (values.size() < 2 || std::isnan(value)) return {};
  const double reach = factors_.at(values.size()) * deviation(values);
  if (scale == Scale::kDistance) {
    return {value * std::exp(-reach), std::min(2.0, value * std::exp(reach))};
  }
  if (scale == Scale::kSum) return {std::max(0.0, value - reach), value + reach};
  return {std::max(-1.0, value - kUnseenWordsFactor * reach),
          std::min(1.0, value + kUnseenWordsFactor * reach)};
}

}  // namespace lexdrift::stats
