#include "explorer/answers.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/browsing.hpp"
#include "lexdrift/query/maps.hpp"
#include "lexdrift/query/measures.hpp"
#include "lexdrift/query/word.hpp"

namespace lexdrift::explorer {
namespace {

using query::Run;
using query::Table;
using Names = std::vector<std::string>;

// What one question may ask for.
constexpr std::size_t kMostWords = 100;
constexpr std::size_t kMostSlices = 12;
constexpr std::size_t kMostInList = 1000;
constexpr std::size_t kMostRanked = 100'000;
constexpr std::size_t kMostCount = 1'000'000'000'000;

constexpr std::size_t kUsualSlices = 6;

Table slices_answer(const Run& run, Parameters& /*given*/, Threads& /*threads*/) {
  return query::overview(run, 0).slices;
}

Table settings_answer(const Run& run, Parameters& /*given*/, Threads& /*threads*/) {
  Table table = query::settings(run);
  // A report goes to other people, so it names no paths.
  std::erase_if(table.rows, [](const query::Row& row) {
    const auto& name = std::get<std::string>(row[0]);
    return name == "input" || name == "metadata" || std::get<std::string>(row[1]).empty();
  });
  return table;
}

Table methods_answer(const Run& run, Parameters& /*given*/, Threads& /*threads*/) {
  return {.columns = {"methods"}, .rows = {{query::methods_paragraph(run)}}};
}

Table distances_answer(const Run& run, Parameters& /*given*/, Threads& /*threads*/) {
  return query::distance_histograms(run, /*most_frequent=*/30'000, /*bins=*/40);
}

Table map_answer(const Run& run, Parameters& /*given*/, Threads& /*threads*/) {
  return query::coordinates(run);
}

Table rank_answer(const Run& run, Parameters& given, Threads& /*threads*/) {
  using enum query::RankBy;
  static const std::map<std::string, query::RankBy> kMeasures{
      {"change", kChange},         {"dynamism", kDynamism}, {"distance", kDistance},
      {"typicality", kTypicality}, {"ccs", kCcs},           {"fcs", kFcs}};
  const Names names = rankings(run);
  query::RankRequest request;
  request.by = kMeasures.at(names[given.choice("by", names)]);
  request.slice = given.text("slice");
  request.range = {given.text("from"), given.text("to")};
  request.each = given.flag("each");
  request.ascending = given.flag("ascending");
  request.min_count = given.number("min-count", 0, 0, kMostCount);
  request.max_q = given.share("max-q", request.max_q);
  request.match = given.text("match");
  request.exclude = given.text("exclude");
  request.top = given.number("top", request.top, 1, request.each ? kMostInList : kMostRanked);
  return query::rank(run, request);
}

Table completions_answer(const Run& run, Parameters& given, Threads& /*threads*/) {
  return query::completions(run, given.needed("word"), /*top=*/10);
}

Table series_answer(const Run& run, Parameters& given, Threads& /*threads*/) {
  const Names words = given.texts("word", kMostWords);
  if (words.empty()) throw UsageError("'word' is needed");
  return query::series(run, words, {});
}

Names slices_asked(const Run& run, Parameters& given, const std::string& word) {
  Names slices = given.texts("slice", kMostSlices);
  if (std::ranges::count(slices, "") != 0) throw UsageError("a 'slice' is empty");
  return slices.empty() ? query::telling_slices(run, word, kUsualSlices) : slices;
}

// The tables of `ask()`, with each slice in turn in the request, one below the other.
template <class Ask>
Table for_slices(const Run& run, Parameters& given, query::WordRequest& request, const Ask& ask) {
  request.word = given.needed("word");
  Table all;
  for (const std::string& slice : slices_asked(run, given, request.word)) {
    request.slice = slice;
    Table table = ask();
    all.columns = std::move(table.columns);
    std::ranges::move(table.rows, std::back_inserter(all.rows));
    for (const std::string& remark : table.remarks) query::remark_once(all.remarks, remark);
  }
  return all;
}

// Each list of ordered slices is compared with the one before it here, and the first with none.
Table neighbours_answer(const Run& run, Parameters& given, Threads& threads) {
  query::NeighboursRequest request;
  request.top = given.number("top", 10, 1, kMostInList);
  std::string before;
  return for_slices(run, given, request, [&] {
    if (run.file().inventory().ordered) request.against = before.empty() ? request.slice : before;
    before = request.slice;
    return query::neighbours(run, request, threads);
  });
}

// The similarities at enough ranks to draw them all: the steps grow towards the flat middle.
Table curve_answer(const Run& run, Parameters& given, Threads& threads) {
  query::NeighboursRequest request;
  request.top = 0;
  return for_slices(run, given, request, [&] {
    request.against = request.slice;
    const Table all = query::neighbours(run, request, threads);
    Table curve{.columns = {"slice", "rank", "word", "similarity"}};
    for (std::size_t i = 0; i < all.rows.size();
         i += 1 + std::min(i, all.rows.size() - 1 - i) / 20) {
      query::Row& row = curve.rows.emplace_back();
      for (const std::string& name : curve.columns) row.push_back(all.rows[i][all.column(name)]);
    }
    return curve;
  });
}

Table collocates_answer(const Run& run, Parameters& given, Threads& threads) {
  query::CollocatesRequest request;
  request.top = given.number("top", 10, 1, kMostInList);
  request.score = static_cast<query::CollocateScore>(given.choice("score", {"mean", "sum", "max"}));
  // A slice keeps the base's expectations, and a pair that it never has would have no lines to
  // show.
  request.min_pairs = given.number("min-pairs", run.has_text() ? 1 : 0, 0, kMostCount);
  return for_slices(run, given, request, [&] { return query::collocates(run, request, threads); });
}

Table neighbourhood_answer(const Run& run, Parameters& given, Threads& threads) {
  constexpr std::size_t kPoints = 72;  // as many as can have labels
  query::NeighbourhoodRequest request{.word = given.needed("word")};
  request.slices = slices_asked(run, given, request.word);
  request.top = std::min(request.top, kPoints / request.slices.size());
  return query::neighbourhood(run, request, threads);
}

Table concordance_answer(const Run& run, Parameters& given, Threads& threads) {
  query::ConcordanceRequest request;
  request.word = given.needed("word");
  request.slice = given.text("slice");
  request.with = given.text("with");
  request.top = given.number("top", 25, 1, kMostInList);
  return query::concordance(run, request, threads);
}

}  // namespace

Table answer(const Run& run, const Question& question, std::size_t threads) {
  static const std::map<std::string_view, Table (*)(const Run&, Parameters&, Threads&)> kAnswers{
      {"slices", slices_answer},
      {"settings", settings_answer},
      {"methods", methods_answer},
      {"distances", distances_answer},
      {"map", map_answer},
      {"rank", rank_answer},
      {"completions", completions_answer},
      {"series", series_answer},
      {"neighbours", neighbours_answer},
      {"curve", curve_answer},
      {"collocates", collocates_answer},
      {"neighbourhood", neighbourhood_answer},
      {"concordance", concordance_answer}};
  const auto found = kAnswers.find(question.name);
  if (found == kAnswers.end()) throw Error("there is no such question");
  Parameters given(question.parameters);
  Threads team(threads);
  Table table = found->second(run, given, team);
  given.finish();
  return table;
}

Names rankings(const Run& run) {
  const bool several = run.slices().size() > 1;
  Names names;
  const bool ordered = run.file().inventory().ordered;
  if (several && (ordered || run.file().has_base())) names.emplace_back("change");
  if (several && ordered) names.emplace_back("dynamism");
  if (run.file().has_base()) names.emplace_back("distance");
  names.insert(names.end(), {"ccs", "fcs"});
  if (several && !run.imported()) names.emplace_back("typicality");
  return names;
}

}  // namespace lexdrift::explorer
