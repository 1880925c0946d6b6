#include "lexdrift/stats/null.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "stats/regression.hpp"

namespace lexdrift::stats {
namespace {

constexpr std::size_t kCasesPerTerm = 40;
constexpr std::size_t kQuantiles = 1000;
constexpr std::size_t kCasesPerTailCase = 100;
constexpr std::size_t kLeastTailCases = 30;

// Nearly the logarithm of the ratio, but finite for a value of 0.
double excess_of(double value, double expected) { return std::log((value / expected + 0.1) / 1.1); }

Regression regress_on_first(const Cases& cases, std::size_t terms) {
  return regress(cases, std::min(terms, cases.size() / kCasesPerTerm));
}

// Only an excess is ever tested, so the scale is that of the upper side alone.
Cases upper_side(const Cases& cases, const std::vector<double>& expected, std::size_t terms) {
  const std::size_t width = cases.terms.size() / cases.size();
  Cases upper;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double excess = excess_of(cases.values[i], expected[i]);
    if (!(excess > 0)) continue;
    // Half a normal distribution has a mean of sqrt(2 / pi) standard deviations.
    upper.values.push_back(static_cast<float>(excess * std::sqrt(std::numbers::pi / 2)));
    upper.terms.insert(upper.terms.end(), &cases.terms[i * width], &cases.terms[i * width] + terms);
  }
  return upper;
}

// A fit lies closer to its own cases than to new ones, by their leverage.
std::vector<Verdict> standardise(const Null& null, const Cases& cases, bool fitted) {
  const std::vector<double> expected = predict(null.mean, cases);
  const std::vector<double> scales = predict(null.scale, cases);
  const std::vector<double> leverage = leverages(null.mean, cases);
  std::vector<Verdict> verdicts;
  verdicts.reserve(cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const double scale = std::clamp<double>(scales[i], null.scale_range[0], null.scale_range[1]);
    const double variance = fitted ? 1 - leverage[i] : 1 + leverage[i];
    verdicts.push_back({cases.values[i], expected[i],
                        excess_of(cases.values[i], expected[i]) / scale / std::sqrt(variance)});
  }
  return verdicts;
}

void fit_distribution(const std::vector<Verdict>& verdicts, Null& null) {
  std::vector<double> z(verdicts.size());
  std::ranges::transform(verdicts, z.begin(), &Verdict::z);
  std::ranges::sort(z);
  const std::size_t tail = std::max(kLeastTailCases, z.size() / kCasesPerTailCase);
  const std::size_t start = z.size() - 1 - tail;
  for (std::size_t i = 0; i <= kQuantiles; ++i) {
    null.quantiles.push_back(static_cast<float>(z[start * i / kQuantiles]));
  }
  const auto cases = static_cast<double>(tail);
  const double mean = std::accumulate(&z[start] + 1, z.data() + z.size(), 0.0) / cases;
  null.tail = {static_cast<float>((cases + 1) / static_cast<double>(z.size() + 1)),
               static_cast<float>(cases), static_cast<float>(mean - z[start])};
}

double chance_of(const Null& null, double z) {
  const std::vector<float>& quantiles = null.quantiles;
  const double share = null.tail[0];
  if (std::isnan(z)) return kNoValue;
  if (z < quantiles.front()) return 1;
  if (z >= quantiles.back()) {
    // An exponential tail, which falls more slowly than a normal one, averaged over the rates that
    // its cases leave possible.
    const double cases = null.tail[1];
    return share * std::pow(1 + (z - quantiles.back()) / (cases * null.tail[2]), -cases);
  }
  const auto above = std::upper_bound(quantiles.begin(), quantiles.end(), z);
  const double steps =
      static_cast<double>(above - quantiles.begin()) - (*above - z) / (*above - above[-1]);
  return 1 - (1 - share) * steps / static_cast<double>(quantiles.size() - 1);
}

}  // namespace

std::optional<Null> fit_null(const Cases& cases, std::size_t scale_terms) {
  if (cases.size() < kLeastCases) return std::nullopt;
  const auto [least, largest] = std::ranges::minmax(cases.values);
  if (least == largest) return std::nullopt;
  Null null{.mean = regress_on_first(cases, cases.terms.size() / cases.size())};
  const Cases upper = upper_side(cases, predict(null.mean, cases), scale_terms);
  if (upper.size() < kLeastCases / 5) return std::nullopt;
  null.scale = regress_on_first(upper, scale_terms);
  const auto [narrowest, widest] = std::ranges::minmax(predict(null.scale, upper));
  null.scale_range = {static_cast<float>(narrowest), static_cast<float>(widest)};
  fit_distribution(standardise(null, cases, true), null);
  return null;
}

std::vector<Verdict> judge(const Null& null, const Cases& cases) {
  std::vector<Verdict> verdicts = standardise(null, cases, false);
  for (Verdict& verdict : verdicts) verdict.p = chance_of(null, verdict.z);
  return verdicts;
}

std::vector<double> q_values(std::span<const double> p) {
  std::vector<std::size_t> tests;
  for (std::size_t i = 0; i < p.size(); ++i) {
    if (!std::isnan(p[i])) tests.push_back(i);
  }
  std::ranges::sort(tests, {}, [&](std::size_t i) { return p[i]; });
  std::vector<double> q(p.size(), kNoValue);
  double least = 1;
  for (std::size_t rank = tests.size(); rank > 0; --rank) {
    const std::size_t i = tests[rank - 1];
    least = std::min(least, p[i] * static_cast<double>(tests.size()) / static_cast<double>(rank));
    q[i] = least;
  }
  return q;
}

}  // namespace lexdrift::stats
