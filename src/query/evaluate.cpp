#include "lexdrift/query/evaluate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/measure/measures.hpp"
#include "lexdrift/stats/summary.hpp"
#include "query/gold.hpp"

namespace lexdrift::query {
namespace {

constexpr WordId kUnknownWord = std::numeric_limits<WordId>::max();

struct GoldSet {
  std::string name;
  std::vector<GoldItem> items;
  std::vector<std::vector<WordId>> ids;  // of each item's words
};

std::vector<GoldSet> read_sets(const Run& run, std::span<const std::filesystem::path> paths,
                               std::size_t words, bool scored, Table& table) {
  std::vector<GoldSet> sets;
  if (paths.empty()) return sets;
  std::unordered_map<std::string_view, WordId> ids;
  for (const std::string& word : run.words()) ids.emplace(word, ids.size());
  for (const std::filesystem::path& path : paths) {
    GoldSet& set = sets.emplace_back(
        GoldSet{corpus::abridge(path.string(), std::string::npos), read_gold(path, words, scored)});
    std::vector<std::string> unknown;
    for (const GoldItem& item : set.items) {
      std::vector<WordId>& its = set.ids.emplace_back();
      for (const std::string& word : item.words) {
        const auto found = ids.find(run.normalise(word));
        its.push_back(found == ids.end() ? kUnknownWord : found->second);
        if (found == ids.end() && unknown.size() < 5 && std::ranges::count(unknown, word) == 0) {
          unknown.push_back(word);
        }
      }
    }
    if (unknown.empty()) continue;
    table.remarks.push_back(
        fmt::format("{} has words that the vocabulary lacks, such as: {}", set.name,
                    corpus::abridge(fmt::to_string(fmt::join(unknown, ", ")), 200)));
  }
  return sets;
}

// The input vectors of a slice's most frequent words.
struct Space {
  Space(const Run& run, std::size_t slice, std::size_t most_frequent)
      : name(run.name(slice)), model(run.model(slice)) {
    const std::size_t all = model.words().size();
    vectors = model.input(0, most_frequent == 0 ? all : std::min(all, most_frequent));
  }

  // Empty unless all the words are here.
  std::vector<std::size_t> rows_of(std::span<const WordId> words) const {
    std::vector<std::size_t> rows;
    for (const WordId word : words) {
      rows.push_back(model.row_of(word).value_or(vectors.rows()));
      if (rows.back() >= vectors.rows()) return {};
    }
    return rows;
  }

  std::string name;
  store::ModelFile model;
  Matrix vectors;
};

Row score_row(const char* test, const std::string& set, const std::string& slice, double score,
              double linear, std::uint64_t used, std::uint64_t items) {
  return {test,   set,  slice, score,
          linear, used, items, static_cast<double>(used) / static_cast<double>(items)};
}

// `value(words)` is NaN for an item that it does not cover.
template <class Value>
Row correlation_row(const char* test, const GoldSet& set, const std::string& slice, Value value) {
  std::vector<double> ours;
  std::vector<double> gold;
  for (std::size_t i = 0; i < set.items.size(); ++i) {
    if (const double found = value(set.ids[i]); !std::isnan(found)) {
      ours.push_back(found);
      gold.push_back(set.items[i].score);
    }
  }
  return score_row(test, set.name, slice, stats::spearman(ours, gold), stats::pearson(ours, gold),
                   ours.size(), set.items.size());
}

Row similarity_row(const GoldSet& set, const Space& space) {
  return correlation_row("similarity", set, space.name, [&](std::span<const WordId> words) {
    const std::vector<std::size_t> rows = space.rows_of(words);
    if (rows.empty()) return stats::kNoValue;
    // Exactly 1 for a word and itself, so that such pairs tie.
    return 1 - measure::distance(space.vectors.row(rows[0]), space.vectors.row(rows[1]));
  });
}

Row change_row(const GoldSet& set, const Space& from, const Space& to) {
  return correlation_row("change", set, from.name + " to " + to.name, [&](const auto& word) {
    const std::vector<std::size_t> before = from.rows_of(word);
    const std::vector<std::size_t> after = to.rows_of(word);
    if (before.empty() || after.empty()) return stats::kNoValue;
    return measure::distance(from.vectors.row(before[0]), to.vectors.row(after[0]));
  });
}

// For "a b c d": whether d is the closest word to b - a + c, of unit vectors, but for those three.
// NaN for an item that is not covered.
std::vector<double> analogies_solved(const GoldSet& set, const Space& space, Threads& threads) {
  constexpr std::size_t kCandidates = 4;
  std::vector<std::size_t> asked;
  Matrix queries(set.items.size(), space.vectors.columns());
  for (std::size_t i = 0; i < set.items.size(); ++i) {
    const std::vector<std::size_t> rows = space.rows_of(set.ids[i]);
    if (rows.empty()) continue;
    const std::span<float> query = queries.row(asked.size());
    for (std::size_t term = 0; term < 3; ++term) {
      const std::span<const float> vector = space.vectors.row(rows[term]);
      const double factor = (term == 0 ? -1 : 1) * measure::inverse_length(vector);
      for (std::size_t d = 0; d < query.size(); ++d)
        query[d] += static_cast<float>(factor * vector[d]);
    }
    asked.push_back(i);
  }
  queries.truncate(asked.size());
  const std::vector<measure::Neighbour> closest =
      measure::find_closest(queries, space.vectors, kCandidates, threads);
  std::vector<double> solved(set.items.size(), stats::kNoValue);
  for (std::size_t q = 0; q < asked.size(); ++q) {
    const std::vector<std::size_t> rows = space.rows_of(set.ids[asked[q]]);
    const auto list = std::span(closest).subspan(q * kCandidates, kCandidates);
    const auto best = std::ranges::find_if(list, [&](const measure::Neighbour& each) {
      return std::count(rows.begin(), rows.end() - 1, each.row) == 0;
    });
    solved[asked[q]] = best->row == rows.back() ? 1 : 0;
  }
  return solved;
}

void add_analogy_rows(const GoldSet& set, const Space& space, bool sections, Threads& threads,
                      Table& table) {
  const std::vector<double> solved = analogies_solved(set, space, threads);
  const auto add = [&](const std::string& name, std::span<const double> items) {
    std::vector<double> used(items.begin(), items.end());
    std::erase_if(used, [](double value) { return std::isnan(value); });
    table.rows.push_back(score_row("analogies", name, space.name, stats::mean(used),
                                   stats::kNoValue, used.size(), items.size()));
  };
  add(set.name, solved);
  for (std::size_t first = 0, end = 0; sections && first < solved.size(); first = end) {
    const std::string& section = set.items[first].section;
    while (end < solved.size() && set.items[end].section == section) ++end;
    add(set.name + ": " + section, std::span(solved).subspan(first, end - first));
  }
}

std::pair<std::size_t, std::size_t> ends_of_change(const Run& run, const SliceRange& ends) {
  if (run.slices().size() < 2) throw Error("--change needs a run of two slices or more");
  if (run.slices().size() > 2 && !run.file().inventory().ordered &&
      (ends.from.empty() || ends.to.empty())) {
    throw UsageError("give --from and --to, the slices that --change is between");
  }
  const std::size_t from = ends.from.empty() ? 0 : run.slice_or_base(ends.from);
  const std::size_t to = ends.to.empty() ? run.slices().size() - 1 : run.slice_or_base(ends.to);
  if (from == to) throw UsageError("--from and --to must be two different slices");
  return {from, to};
}

}  // namespace

Table evaluate(const Run& run, const EvaluateRequest& request, Threads& threads) {
  const bool within_slices = !request.similarity.empty() || !request.analogies.empty();
  if (!within_slices && request.change.empty()) {
    throw UsageError("give --similarity, --analogies or --change, each with a file");
  }
  if (request.change.empty() && !(request.ends.from.empty() && request.ends.to.empty())) {
    throw UsageError("--from and --to are for --change; the other tests take --slice");
  }
  if (!within_slices && !request.slice.empty()) {
    throw UsageError("--change is between --from and --to, and takes no --slice");
  }
  Table table{.columns = {"test", "set", "slice", "score", "pearson", "used", "items", "coverage"}};
  const std::vector<GoldSet> similarity = read_sets(run, request.similarity, 2, true, table);
  const std::vector<GoldSet> analogies = read_sets(run, request.analogies, 4, false, table);
  const std::vector<GoldSet> change = read_sets(run, request.change, 1, true, table);
  if (!change.empty()) {
    const auto [first, last] = ends_of_change(run, request.ends);
    const Space from(run, first, request.most_frequent);
    const Space to(run, last, request.most_frequent);
    for (const GoldSet& set : change) table.rows.push_back(change_row(set, from, to));
  }
  if (!within_slices) return table;
  for (const std::size_t slice : run.models_named(request.slice)) {
    const Space space(run, slice, request.most_frequent);
    for (const GoldSet& set : similarity) table.rows.push_back(similarity_row(set, space));
    for (const GoldSet& set : analogies)
      add_analogy_rows(set, space, request.sections, threads, table);
  }
  return table;
}

}  // namespace lexdrift::query
