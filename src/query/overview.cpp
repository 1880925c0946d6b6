#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/query/browsing.hpp"
#include "lexdrift/query/measures.hpp"
#include "lexdrift/stats/summary.hpp"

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
          stats::mean(typicality) * static_cast<double>(typicality.size()),
          stats::mean(present_values(run, Measure::kFcs, slice, most_frequent)),
          stats::mean(present_values(run, Measure::kCcs, slice, most_frequent)),
          stats::mean(distances),
          stats::median(distances)};
}

std::vector<double> numbers_in(const Table& table, const std::string& column) {
  const std::size_t at = table.column(column);
  std::vector<double> numbers;
  for (const Row& row : table.rows) {
    const auto* whole = std::get_if<std::uint64_t>(&row[at]);
    const auto* real = std::get_if<double>(&row[at]);
    numbers.push_back(whole ? static_cast<double>(*whole) : real ? *real : stats::kNoValue);
  }
  return numbers;
}

Table size_correlations(const Table& slices) {
  Table table{.columns = {"measure", "size", "pearson", "spearman"}};
  for (const std::string measure : {"mean_fcs", "mean_ccs"}) {
    for (const std::string size : {"tokens", "types", "measured"}) {
      const std::vector<double> x = numbers_in(slices, size);
      const std::vector<double> y = numbers_in(slices, measure);
      table.rows.push_back({measure, size, stats::pearson(x, y), stats::spearman(x, y)});
    }
  }
  return table;
}

}  // namespace

Table settings(const Run& run) {
  Table table{.columns = {"setting", "value"}};
  for (const auto& [name, value] : run.file().notes()) {
    // A path may be in any encoding, and an answer is in UTF-8.
    const bool valid = corpus::find_invalid_utf8(value) == std::string::npos;
    table.rows.push_back({name, valid ? value : corpus::abridge(value, std::string::npos)});
  }
  return table;
}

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
  const double fcs = stats::pearson(sizes, numbers_in(slices, "mean_fcs"));
  const double ccs = stats::pearson(sizes, numbers_in(slices, "mean_ccs"));
  if (!std::isnan(fcs + ccs)) {
    slices.remarks.push_back(fmt::format(
        "Correlation with the slices' numbers of measured words: mean FCS {:.2f}, mean CCS {:.2f}. "
        "Near 1 or -1, a measure's level mostly tells a slice's size.",
        fcs, ccs));
  }

  Table correlations = size_correlations(slices);
  return {std::move(slices), std::move(correlations), settings(run),
          Table{{"methods"}, {{methods_paragraph(run)}}}};
}

Table distance_histograms(const Run& run, std::size_t most_frequent, std::size_t bins) {
  run.need_measures();
  std::vector<std::vector<double>> distances;
  std::vector<double> all;
  for (const std::size_t slice : run.slices_in({})) {
    distances.push_back(present_values(run, Measure::kBaseDistance, slice, most_frequent));
    all.insert(all.end(), distances.back().begin(), distances.back().end());
  }
  if (all.empty()) throw Error("this run has no base to measure a distance from");
  const auto last = all.end() - 1 - std::ssize(all) / 200;
  std::ranges::nth_element(all, last);
  const double end = std::max(*last, 1e-6);  // untrained slices have only zeros
  const double width = end / static_cast<double>(bins);

  Table table{.columns = {"slice", "from", "to", "words", "mean", "median"}};
  for (std::size_t slice = 0; slice < distances.size(); ++slice) {
    std::vector<std::uint64_t> words(bins);
    for (const double distance : distances[slice]) {
      if (distance > end) continue;
      ++words[std::min(static_cast<std::size_t>(std::max(distance, 0.0) / width), bins - 1)];
    }
    const double average = stats::mean(distances[slice]);
    const double middle = stats::median(distances[slice]);
    for (std::size_t bin = 0; bin < bins; ++bin) {
      table.rows.push_back({run.name(slice), width * static_cast<double>(bin),
                            width * static_cast<double>(bin + 1), words[bin], average, middle});
    }
  }
  table.remarks.push_back(
      fmt::format("{} of {} distances lie beyond the last bin; means and medians include them.",
                  std::ranges::count_if(all, [&](double each) { return each > end; }), all.size()));
  return table;
}

}  // namespace lexdrift::query
