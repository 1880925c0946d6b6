#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/query/measures.hpp"
#include "query/statistics.hpp"

namespace lexdrift::query {
namespace {

using store::Measure;

// Those that exist, of the first `words` words; 0 takes all.
std::vector<double> present_values(const Run& run, Measure measure, std::size_t slice,
                                   std::size_t words) {
  std::vector<float> values = run.file().values(measure, slice);
  if (words != 0 && words < values.size()) values.resize(words);
  std::erase_if(values, [](float value) { return std::isnan(value); });
  return {values.begin(), values.end()};
}

Row slice_row(const Run& run, std::size_t slice, std::size_t most_frequent) {
  const store::ResultsFile& file = run.file();
  Cell tokens;
  Cell types;
  Cell measured;
  if (!run.imported()) {
    tokens = file.inventory().tokens[slice];
    const std::vector<std::uint64_t> counts = file.counts(slice);
    types = std::uint64_t{counts.size() - static_cast<std::size_t>(std::ranges::count(counts, 0))};
  }
  if (file.has_measures()) {
    measured = std::uint64_t{present_values(run, Measure::kCcs, slice, 0).size()};
  }
  const std::vector<double> typicality = present_values(run, Measure::kTypicality, slice, 0);
  const std::vector<double> distances =
      present_values(run, Measure::kBaseDistance, slice, most_frequent);
  return {run.name(slice),
          tokens,
          types,
          measured,
          mean(typicality) * static_cast<double>(typicality.size()),
          mean(present_values(run, Measure::kFcs, slice, most_frequent)),
          mean(present_values(run, Measure::kCcs, slice, most_frequent)),
          mean(distances),
          median(distances)};
}

std::vector<double> numbers_in(const Table& table, const std::string& column) {
  const std::size_t at = table.column(column);
  std::vector<double> numbers;
  for (const Row& row : table.rows) {
    const auto* whole = std::get_if<std::uint64_t>(&row[at]);
    const auto* real = std::get_if<double>(&row[at]);
    numbers.push_back(whole ? static_cast<double>(*whole) : real ? *real : kUndefined);
  }
  return numbers;
}

Table size_correlations(const Table& slices) {
  Table table{.columns = {"measure", "size", "pearson", "spearman"}};
  for (const std::string measure : {"mean_fcs", "mean_ccs"}) {
    for (const std::string size : {"tokens", "types", "measured"}) {
      const std::vector<double> x = numbers_in(slices, size);
      const std::vector<double> y = numbers_in(slices, measure);
      table.rows.push_back({measure, size, pearson(x, y), spearman(x, y)});
    }
  }
  return table;
}

}  // namespace

Overview overview(const Run& run, std::size_t most_frequent) {
  if (most_frequent != 0) run.need_counts("--most-frequent");
  Table slices{.columns = {"slice", "tokens", "types", "measured", "kl_divergence", "mean_fcs",
                           "mean_ccs", "mean_distance", "median_distance"}};
  for (const std::size_t slice : run.slices_in({})) {
    slices.rows.push_back(slice_row(run, slice, most_frequent));
  }
  slices.remarks.push_back(fmt::format("The vocabulary has {} words.", run.words().size()));
  if (!run.file().has_measures()) slices.remarks.emplace_back("The run is not measured yet.");
  if (run.imported()) slices.remarks.emplace_back("Imported vectors have no counts and no base.");

  const std::vector<double> sizes = numbers_in(slices, "measured");
  const double fcs = pearson(sizes, numbers_in(slices, "mean_fcs"));
  const double ccs = pearson(sizes, numbers_in(slices, "mean_ccs"));
  if (!std::isnan(fcs + ccs)) {
    slices.remarks.push_back(fmt::format(
        "Correlation with the slices' numbers of measured words: mean FCS {:.2f}, mean CCS {:.2f}. "
        "Near 1 or -1, a measure's level mostly tells a slice's size.",
        fcs, ccs));
  }

  Table settings{.columns = {"setting", "value"}};
  for (const auto& [name, value] : run.file().notes()) settings.rows.push_back({name, value});
  Table correlations = size_correlations(slices);
  return {std::move(slices), std::move(correlations), std::move(settings),
          Table{{"methods"}, {{methods_paragraph(run)}}}};
}

}  // namespace lexdrift::query
