#include "query/change.hpp"

#include <algorithm>
#include <map>

#include "lexdrift/base/error.hpp"
#include "query/best.hpp"
#include "query/moves.hpp"
#include "query/replicates.hpp"

namespace lexdrift::query {
namespace {

// The pairs of slices whose tests make one ranking.
using Family = std::vector<SlicePair>;

SlicePair against_base(const Run& run, std::size_t slice) {
  if (run.file().has_base()) return {kBase, slice};
  throw UsageError("this run has no base to compare a slice with; name two with --from and --to");
}

SlicePair named_pair(const Run& run, const RankRequest& request) {
  if (request.range.from.empty() || request.range.to.empty() || request.each) {
    throw UsageError("these slices have no order; give both --from and --to, without --each");
  }
  return {run.slice(request.range.from), run.slice(request.range.to)};
}

std::vector<Family> families_of(const Run& run, const RankRequest& request) {
  if (run.slices().size() < 2) {
    throw Error("change needs two slices or more, from a run with --slice-by; try --by ccs");
  }
  if (!request.slice.empty()) return {{against_base(run, run.slice(request.slice))}};
  const bool ordered = run.file().inventory().ordered;
  const bool named = !request.range.from.empty() || !request.range.to.empty();
  Family pairs;
  if (ordered) {
    const std::vector<std::size_t> slices = run.slices_in(request.range);
    if (!request.each) pairs.push_back({slices.front(), slices.back()});
    for (std::size_t i = 1; request.each && i < slices.size(); ++i) {
      pairs.push_back({slices[i - 1], slices[i]});
    }
  } else if (named) {
    pairs.push_back(named_pair(run, request));
  } else {
    for (const std::size_t slice : run.slices_in({})) pairs.push_back(against_base(run, slice));
  }
  if (pairs.empty() || pairs.front().from == pairs.front().to) {
    throw UsageError("change spans two slices or more; choose them with --from and --to");
  }
  if (!request.each) return {pairs};
  std::vector<Family> families;
  for (const SlicePair& pair : pairs) families.push_back({pair});
  return families;
}

// Each word's largest change. Filters come after q, which so does not depend on them.
std::vector<Change> ranking_of(const Run& run, const Chance& chance, const Family& family,
                               const RankRequest& request, const std::vector<bool>& admitted,
                               std::vector<std::string>& remarks) {
  std::vector<Change> changes;
  for (const SlicePair& pair : family) {
    std::ranges::copy(changes_between(run, chance, pair, remarks), std::back_inserter(changes));
  }
  std::vector<double> p(changes.size());
  std::ranges::transform(changes, p.begin(),
                         [](const Change& each) { return each.verdict.shift.p; });
  const std::vector<double> q = stats::q_values(p);
  for (std::size_t i = 0; i < q.size(); ++i) changes[i].q = q[i];
  if (std::ranges::any_of(q, [](double each) { return each >= 0; })) chance.remark_on(q, remarks);

  std::erase_if(changes, [&](const Change& each) {
    return !admitted[each.word] || std::min(each.count_from, each.count_to) < request.min_count ||
           !passes(each.q, request.max_q);
  });
  std::ranges::sort(changes, [](const Change& a, const Change& b) {
    return a.word != b.word ? a.word < b.word : moved_more(a, b);
  });
  const auto same_word = [](const Change& a, const Change& b) { return a.word == b.word; };
  changes.erase(std::unique(changes.begin(), changes.end(), same_word), changes.end());
  keep_best(changes, request.top, [&](const Change& a, const Change& b) {
    return request.ascending ? moved_more(b, a) : moved_more(a, b);
  });
  return changes;
}

// The rows of each pair of slices, by word.
using RowsByPair = std::map<SlicePair, std::map<WordId, std::size_t>>;

std::vector<WordId> words_of(const std::map<WordId, std::size_t>& rows) {
  std::vector<WordId> words;
  words.reserve(rows.size());
  for (const auto& entry : rows) words.push_back(entry.first);
  return words;
}

void add_steps(const Run& run, const Chance& chance, std::span<const std::size_t> slices,
               const RowsByPair& places, Table& table) {
  table.columns.insert(table.columns.end(), {"step_from", "step_to"});
  for (const auto& [pair, rows] : places) {
    for (const Change& step : largest_steps(run, chance, slices, words_of(rows))) {
      Row& row = table.rows[rows.at(step.word)];
      row.insert(row.end(), {run.name(step.slices.from), run.name(step.slices.to)});
    }
  }
}

void add_distance_intervals(const Run& run, const RowsByPair& places, Table& table) {
  const Replicates replicates(run);
  if (replicates.count() == 0) return;
  if (!run.file().has_base() || !exists(run.file().folder().samples())) {
    table.remarks.emplace_back(
        "Intervals of distances need --regime base, and the run's folder samples/.");
    return;
  }
  replicates.add_columns("distance", table);
  for (const auto& [pair, rows] : places) {
    const std::vector<WordId> words = words_of(rows);
    std::vector<std::vector<double>> distances;
    for (std::size_t number = 1; number <= replicates.count(); ++number) {
      distances.push_back(replicate_distances(run, pair, number, words));
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      Row& row = table.rows[rows.at(words[i])];
      replicates.add_cells(
          std::get<double>(row[table.column("distance")]), stats::Scale::kDistance,
          [&](std::size_t number) { return distances[number - 1][i]; }, row);
    }
  }
}

}  // namespace

Table rank_by_change(const Run& run, const RankRequest& request,
                     const std::vector<bool>& admitted) {
  const std::vector<Family> families = families_of(run, request);
  const Chance chance(run);
  Table table{.columns = {"rank", "word", "z", "p", "q", "distance", "expected", "shift",
                          "expected_shift", "from", "to", "count_from", "count_to"}};
  RowsByPair places;
  for (const Family& family : families) {
    std::uint64_t place = 0;
    for (const Change& each : ranking_of(run, chance, family, request, admitted, table.remarks)) {
      const auto& [distance, shift] = each.verdict;
      places[each.slices][each.word] = table.rows.size();
      table.rows.push_back({++place, run.words()[each.word], shift.z, shift.p, each.q,
                            each.distance, distance.expected, shift.value, shift.expected,
                            run.name(each.slices.from), run.name(each.slices.to),
                            run.counted(each.count_from), run.counted(each.count_to)});
    }
  }
  if (run.file().inventory().ordered && request.slice.empty() && !request.each) {
    const std::vector<std::size_t> slices = run.slices_in(request.range);
    if (slices.size() > 2) add_steps(run, chance, slices, places, table);
  }
  add_distance_intervals(run, places, table);
  if (run.imported()) {
    table.remarks.emplace_back("These distances mean something only if the files share one space.");
  }
  return table;
}

}  // namespace lexdrift::query
