#include <fmt/core.h>

#include <array>
#include <cmath>

#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/measure/measures.hpp"
#include "lexdrift/query/measures.hpp"
#include "query/best.hpp"
#include "query/chance.hpp"
#include "query/change.hpp"
#include "query/replicates.hpp"
#include "query/standings.hpp"

namespace lexdrift::query {
namespace {

struct Criterion {
  const char* column;
  store::Measure measure;
  bool takes_largest;  // of the slices' values, rather than all of them
  stats::Scale scale;
};

const Criterion& criterion_of(RankBy by) {
  using enum store::Measure;
  using enum stats::Scale;
  static constexpr std::array<Criterion, 5> kCriteria{{{"dynamism", kCcs, false, kSum},
                                                       {"distance", kBaseDistance, true, kDistance},
                                                       {"ccs", kCcs, false, kCosine},
                                                       {"fcs", kFcs, false, kCosine},
                                                       {"typicality", kTypicality, true, kSum}}};
  return kCriteria.at(static_cast<std::size_t>(by) - static_cast<std::size_t>(RankBy::kDynamism));
}

std::vector<Standing> combined_values(const Run& run, RankBy by,
                                      std::span<const std::size_t> slices,
                                      std::size_t replicate = 0) {
  std::vector<Standing> standings(run.words().size(), {.value = 0, .least_count = UINT64_MAX});
  measure::Dynamism dynamism(standings.size());
  for (const std::size_t slice : slices) {
    std::vector<float> values = run.file().values(criterion_of(by).measure, slice, replicate);
    const std::vector<std::uint64_t> counts = run.counts(slice);
    for (WordId w = 0; w < standings.size(); ++w) {
      Standing& standing = standings[w];
      standing = {w, standing.value + values[w] / static_cast<double>(slices.size()), slice,
                  standing.count + counts[w], std::min(standing.least_count, counts[w])};
    }
    if (by == RankBy::kDynamism) dynamism.add_slice(std::move(values));
  }
  if (by == RankBy::kDynamism) {
    const std::vector<float> sums = dynamism.values();
    for (Standing& standing : standings) standing.value = sums[standing.word];
  }
  return standings;
}

// What a replicate has in the place of each standing's value.
std::vector<double> replicate_values(const Run& run, RankBy by, std::span<const std::size_t> slices,
                                     const std::vector<Standing>& standings,
                                     std::size_t replicate) {
  std::vector<double> values(standings.size());
  if (!criterion_of(by).takes_largest) {
    const std::vector<Standing> all = combined_values(run, by, slices, replicate);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = all[standings[i].word].value;
    return values;
  }
  for (const std::size_t slice : slices) {
    const std::vector<float> all = run.file().values(criterion_of(by).measure, slice, replicate);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (standings[i].slice == slice) values[i] = all[standings[i].word];
    }
  }
  return values;
}

void add_intervals(const Run& run, const Replicates& replicates, RankBy by,
                   std::span<const std::size_t> slices, const std::vector<Standing>& standings,
                   std::span<Row> rows) {
  std::vector<std::vector<double>> values;
  for (std::size_t number = 1; number <= replicates.count(); ++number) {
    values.push_back(replicate_values(run, by, slices, standings, number));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    replicates.add_cells(
        standings[i].value, criterion_of(by).scale,
        [&](std::size_t number) { return values[number - 1][i]; }, rows[i]);
  }
}

std::vector<bool> admitted_words(const Run& run, const RankRequest& request) {
  std::vector<bool> admitted(run.words().size(), true);
  if (request.most_frequent != 0 && request.most_frequent < admitted.size()) {
    admitted.resize(request.most_frequent);
    admitted.resize(run.words().size(), false);
  }
  const auto filter = [&](const std::string& expression, const char* option, bool wanted) {
    if (expression.empty()) return;
    corpus::Regex regex(expression, option);
    for (WordId w = 0; w < admitted.size(); ++w) {
      admitted[w] = admitted[w] && regex.found_in(run.words()[w]) == wanted;
    }
  };
  filter(request.match, "--match", true);
  filter(request.exclude, "--exclude", false);
  return admitted;
}

void check_request(const Run& run, const RankRequest& request) {
  if (!request.slice.empty() && !(request.range.from.empty() && request.range.to.empty())) {
    throw UsageError("give either --slice or --from and --to");
  }
  run.need_measures();
  if (request.max_q < 1 && request.by != RankBy::kChange && request.by != RankBy::kDynamism) {
    throw UsageError("only change and dynamism have a q for --max-q");
  }
  if (request.max_q < 1 && !has_null(run)) {
    throw Error(fmt::format("--max-q needs q values, but {}", Chance(run).why_not({})));
  }
  if (request.min_count != 0) run.need_counts("--min-count");
  if (request.most_frequent != 0) run.need_counts("--most-frequent");
  if (request.by == RankBy::kTypicality) run.need_counts("typicality");
  if (request.by == RankBy::kDistance && !run.file().has_base()) {
    throw Error(
        "this run has no base to measure a distance from; that takes several slices and "
        "--regime base");
  }
}

std::vector<std::size_t> checked_slices(const Run& run, const RankRequest& request) {
  std::vector<std::size_t> slices =
      request.slice.empty() ? run.slices_in(request.range) : std::vector{run.slice(request.slice)};
  if (request.by != RankBy::kDynamism) return slices;
  if (!run.file().inventory().ordered) {
    throw Error(fmt::format("dynamism needs ordered slices, from {}", run.source_of_order()));
  }
  if (request.each || slices.size() < 2) {
    throw UsageError("dynamism spans two slices or more; choose them with --from and --to");
  }
  return slices;
}

}  // namespace

Table rank(const Run& run, const RankRequest& request) {
  check_request(run, request);
  const std::vector<bool> admitted = admitted_words(run, request);
  if (request.by == RankBy::kChange) return rank_by_change(run, request, admitted);
  const std::vector<std::size_t> slices = checked_slices(run, request);
  const Criterion& criterion = criterion_of(request.by);
  const std::size_t together = request.each ? 1 : slices.size();
  const bool combined = together > 1 && !criterion.takes_largest;

  Table table{
      .columns = {"rank", "word", criterion.column, "count", combined ? "least_count" : "slice"}};
  std::optional<NoiseFloor> floor;
  if (request.by == RankBy::kDynamism) floor.emplace(run, slices, "", table);
  const Replicates replicates(run);
  const bool has_intervals = request.by != RankBy::kTypicality;
  if (has_intervals) replicates.add_columns(criterion.column, table);
  for (std::size_t first = 0; first < slices.size(); first += together) {
    const auto group = std::span(slices).subspan(first, together);
    std::vector<Standing> standings = combined ? combined_values(run, request.by, group)
                                               : largest_values(run, criterion.measure, group);
    std::erase_if(standings, [](const Standing& each) { return std::isnan(each.value); });
    if (combined) {
      table.remarks.push_back(
          fmt::format("{} of {} words are measured in all {} slices, and so have a value.",
                      standings.size(), run.words().size(), together));
    }
    std::erase_if(standings, [&](const Standing& each) {
      return !admitted[each.word] || each.least_count < request.min_count ||
             (floor && !passes(floor->q(each.word), request.max_q));
    });
    keep_best(standings, request.top, [&](const Standing& a, const Standing& b) {
      return a.value == b.value ? a.word < b.word : (a.value < b.value) == request.ascending;
    });
    std::uint64_t place = 0;
    for (const Standing& each : standings) {
      table.rows.push_back({++place, run.words()[each.word], each.value, run.counted(each.count),
                            combined ? run.counted(each.least_count) : Cell(run.name(each.slice))});
      if (floor) floor->add_cells(each.word, table.rows.back());
    }
    if (has_intervals) {
      add_intervals(run, replicates, request.by, group, standings,
                    std::span(table.rows).last(place));
    }
  }
  return table;
}

}  // namespace lexdrift::query
