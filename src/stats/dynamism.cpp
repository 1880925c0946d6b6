#include "lexdrift/stats/dynamism.hpp"

#include <array>
#include <cmath>

#include "stats/terms.hpp"

namespace lexdrift::stats {
namespace {

// The features, and the square of the first.
constexpr std::size_t kDynamismScaleTerms = 6 + 1;

}  // namespace

void Histories::add_slice(std::span<const float> ccs, std::span<const float> counts,
                          std::span<const float> clumping) {
  for (std::size_t word = 0; word < sums_.size(); ++word) {
    Sums& sums = sums_[word];
    sums.ccs += ccs[word];
    if (std::isnan(sums.ccs)) continue;
    const double log_count = std::log(counts[word] / 50);
    sums.log_count += log_count;
    sums.log_clumping += std::log(clumping[word]);
    if (slices_ != 0) {
      sums.dynamism += std::abs(ccs[word] - sums.last_ccs);
      sums.log_count_steps += std::abs(log_count - sums.last_log_count);
    }
    sums.last_ccs = ccs[word];
    sums.last_log_count = log_count;
  }
  ++slices_;
}

std::vector<std::size_t> Histories::add_cases(const Geometry& geometry, std::size_t step,
                                              Cases& cases) const {
  const auto mean = [](double sum, std::size_t count) {
    return static_cast<float>(sum / static_cast<double>(count));
  };
  std::vector<std::size_t> words;
  for (std::size_t word = 0; word < sums_.size(); word += step) {
    const Sums& sums = sums_[word];
    if (std::isnan(sums.ccs)) continue;
    const std::array features{
        mean(sums.log_count, slices_),           mean(sums.ccs, slices_) - 0.5F,
        mean(sums.log_count_steps, slices_ - 1), std::log(geometry.length[word] / 3),
        std::log(geometry.load[word]),           mean(sums.log_clumping, slices_)};
    cases.terms.insert(cases.terms.end(), features.begin(), features.end());
    add_products(features, 0, cases.terms);
    cases.terms.push_back(features[0] * features[0] * features[0]);
    cases.values.push_back(static_cast<float>(sums.dynamism));
    words.push_back(word);
  }
  return words;
}

std::vector<Verdict> judge_dynamism(const Histories& real, std::span<const Histories> controls,
                                    const Geometry& geometry) {
  Cases cases;
  const std::vector<std::size_t> words = real.add_cases(geometry, 1, cases);
  Cases chance;
  const std::size_t step = 1 + words.size() * controls.size() / kEnoughCases;
  for (const Histories& control : controls) control.add_cases(geometry, step, chance);
  const std::optional<Null> null = fit_null(chance, kDynamismScaleTerms);
  if (!null) return {};
  std::vector<Verdict> verdicts(geometry.length.size());
  const std::vector<Verdict> found = judge(*null, cases);
  for (std::size_t i = 0; i < words.size(); ++i) verdicts[words[i]] = found[i];
  return verdicts;
}

}  // namespace lexdrift::stats
