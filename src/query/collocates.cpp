#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <optional>

#include "lexdrift/base/error.hpp"
#include "lexdrift/kernels/similarity.hpp"
#include "lexdrift/query/word.hpp"
#include "lexdrift/stats/summary.hpp"
#include "query/best.hpp"
#include "query/text_scan.hpp"
#include "query/vectors.hpp"

namespace lexdrift::query {
namespace {

// NaN for a mean of nothing.
double score_of(std::span<const double> activations, const CollocatesRequest& request) {
  if (request.score == CollocateScore::kMax) return std::ranges::max(activations);
  if (request.score == CollocateScore::kSum) {
    return std::accumulate(activations.begin(), activations.end(), 0.0);
  }
  double sum = 0;
  int passed = 0;
  for (const double activation : activations) {
    if (activation <= request.threshold) continue;
    sum += activation;
    ++passed;
  }
  return passed == 0 ? stats::kNoValue : sum / passed;
}

// Rychlý's logDice.
double log_dice(std::uint64_t pairs, std::uint64_t both_counts) {
  if (pairs == 0) return stats::kNoValue;
  return 14 + std::log2(2 * static_cast<double>(pairs) / static_cast<double>(both_counts));
}

// For each of the model's words in turn, the activation of each of `outputs`.
std::vector<double> activations_around(const store::ModelFile& model, WordId word,
                                       std::span<const std::size_t> outputs, Threads& threads) {
  const std::vector<float> vector = input_vector(model, word);
  std::vector<double> activations(model.words().size() * outputs.size());
  scan_layer(model, Layer::kOutput, threads, [&](std::size_t row, std::span<const float> values) {
    for (std::size_t p = 0; p < outputs.size(); ++p) {
      const double dot =
          kernels::dot(vector, values.subspan(outputs[p] * vector.size(), vector.size()));
      activations[row * outputs.size() + p] = 1 / (1 + std::exp(-dot));
    }
  });
  return activations;
}

// `pairs` is empty where they are not counted.
std::vector<Row> collocate_rows(const Run& run, const CollocatesRequest& request, WordId word,
                                std::size_t slice, std::span<const std::size_t> outputs,
                                std::vector<std::uint64_t> pairs, Threads& threads) {
  const store::ModelFile model = run.model(slice);
  const std::vector<double> activations = activations_around(model, word, outputs, threads);
  const auto profile = [&](std::size_t row) {
    return std::span(activations).subspan(row * outputs.size(), outputs.size());
  };
  const std::vector<std::uint64_t> counts = run.counts(slice);
  const bool counted = !pairs.empty();
  pairs.resize(counts.size());

  std::vector<std::pair<double, std::size_t>> scored;
  for (std::size_t row = 0; row < model.words().size(); ++row) {
    const WordId other = model.words()[row];
    if (other == word && !request.itself) continue;
    if (counts[other] < request.min_count || pairs[other] < request.min_pairs) continue;
    const double score = score_of(profile(row), request);
    if (!std::isnan(score)) scored.emplace_back(score, row);
  }
  keep_best(scored, request.top, [](const auto& a, const auto& b) {
    return a.first > b.first || (a.first == b.first && a.second < b.second);
  });
  std::vector<Row> rows;
  std::uint64_t rank = 0;
  for (const auto& [score, row] : scored) {
    const WordId other = model.words()[row];
    Row& cells = rows.emplace_back(Row{run.name(slice), ++rank, run.words()[other], score,
                                       counts[other], counted ? Cell(pairs[other]) : Cell(),
                                       log_dice(pairs[other], counts[word] + counts[other])});
    if (model.positions() > 1) cells.insert(cells.end(), profile(row).begin(), profile(row).end());
  }
  return rows;
}

}  // namespace

Table collocates(const Run& run, const CollocatesRequest& request, Threads& threads) {
  if (run.imported()) {
    throw Error("collocates need the output layer, which imported vectors lack");
  }
  Table table{.columns = {"slice", "rank", "word", "score", "count", "pairs", "log_dice"}};
  const Window window(run, request.positions);
  std::vector<std::size_t> outputs;
  if (run.setting("model") == "structured") {
    for (const int position : window.positions()) {
      outputs.push_back(window.output_of(position));
      table.columns.push_back(fmt::format("{:+}", position));
    }
  } else if (request.positions.empty()) {
    outputs = {0};
  } else {
    throw UsageError("plain skip-gram knows no --positions; train with --model structured");
  }
  if (!run.has_text()) {
    table.remarks.push_back(fmt::format("Pairs are not counted, since {} is missing.",
                                        run.file().folder().cache().string()));
  }
  const WordId word = run.word(request.word);
  const std::vector<std::size_t> slices =
      slices_with(run, run.models_named(request.slice), word, table.remarks);
  std::optional<PairCounter> counter;
  if (run.has_text() || request.min_pairs != 0) counter.emplace(run, word, window, threads);
  std::vector<std::vector<Row>> lists(slices.size());
  for (std::size_t i = slices.size(); i-- > 0;) {  // so that the base comes last
    lists[i] =
        collocate_rows(run, request, word, slices[i], outputs,
                       counter ? counter->count(slices[i]) : std::vector<std::uint64_t>(), threads);
  }
  for (std::vector<Row>& list : lists) std::ranges::move(list, std::back_inserter(table.rows));
  return table;
}

}  // namespace lexdrift::query
