#include "lexdrift/pipeline/stored_null.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

namespace lexdrift::pipeline {

std::string control_ccs_path(std::size_t control) {
  return fmt::format("/null/controls/{}/ccs", control);
}

std::string control_count_path(std::size_t control) {
  return fmt::format("/null/controls/{}/count", control);
}

std::string clumping_path(std::size_t control) {
  return control == 0 ? "/null/clumping" : fmt::format("/null/controls/{}/clumping", control);
}

std::string replicate_name(std::size_t number) { return fmt::format("replicate-{}", number); }

Uses::Uses(std::vector<float> counts, std::vector<float> clumping, float tokens)
    : counts_(std::move(counts)), clumping_(std::move(clumping)), tokens_(tokens) {}

float Uses::tokens_of(const std::vector<float>& counts) {
  return static_cast<float>(std::accumulate(counts.begin(), counts.end(), 0.0));
}

void StoredNull::for_each_array(
    const std::function<void(const std::string&, std::vector<float>&)>& visit) {
  const auto visit_regression = [&](const std::string& group, stats::Regression& regression) {
    visit(group + "/centres", regression.centres);
    visit(group + "/weights", regression.weights);
    visit(group + "/whitening", regression.whitening);
  };
  const auto visit_null = [&](const std::string& group, stats::Null& null) {
    visit_regression(group + "/mean", null.mean);
    visit_regression(group + "/scale", null.scale);
    visit(group + "/scale/range", null.scale_range);
    visit(group + "/quantiles", null.quantiles);
    visit(group + "/tail", null.tail);
  };
  visit("/null/axes", geometry.axes);
  visit("/null/length", geometry.length);
  visit("/null/load", geometry.load);
  visit_null("/null/between_slices/distance", between_slices.distance);
  visit_null("/null/between_slices/shift", between_slices.shift);
  visit_null("/null/from_base/distance", from_base.distance);
  visit_null("/null/from_base/shift", from_base.shift);
}

}  // namespace lexdrift::pipeline
