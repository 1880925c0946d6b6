#include <optional>

#include "lexdrift/measure/measures.hpp"
#include "lexdrift/query/measures.hpp"
#include "lexdrift/stats/summary.hpp"
#include "query/chance.hpp"
#include "query/replicates.hpp"

namespace lexdrift::query {
namespace {

double dynamism_of(const Run& run, WordId word, std::span<const std::size_t> slices,
                   std::size_t replicate) {
  if (!run.file().inventory().ordered || slices.size() < 2) return stats::kNoValue;
  measure::Dynamism sum(1);
  for (const std::size_t s : slices) {
    sum.add_slice({run.file().value(store::Measure::kCcs, s, word, replicate)});
  }
  return sum.values().front();
}

}  // namespace

Table series(const Run& run, std::span<const std::string> words, const SliceRange& range) {
  using store::Measure;
  run.need_measures();
  const store::ResultsFile& file = run.file();
  const std::vector<std::size_t> slices = run.slices_in(range);
  Table table{.columns = {"word", "slice", "count", "per_million", "fcs", "ccs", "base_distance",
                          "typicality", "dynamism"}};
  std::optional<NoiseFloor> floor;
  if (file.inventory().ordered && slices.size() > 1) floor.emplace(run, slices, "dynamism_", table);
  const Replicates replicates(run);
  for (const char* name : {"fcs", "ccs", "base_distance", "dynamism"}) {
    replicates.add_columns(name, table);
  }
  for (const std::string& typed : words) {
    const WordId word = run.word(typed);
    const double dynamism = dynamism_of(run, word, slices, 0);
    Row dynamism_interval;
    replicates.add_cells(
        dynamism, stats::Scale::kSum,
        [&](std::size_t number) { return dynamism_of(run, word, slices, number); },
        dynamism_interval);
    for (const std::size_t s : slices) {
      Cell per_million;
      if (!run.imported()) {
        per_million = 1e6 * static_cast<double>(file.count(s, word)) /
                      static_cast<double>(file.inventory().tokens[s]);
      }
      const auto value = [&](Measure measure) { return double{file.value(measure, s, word)}; };
      Row& row = table.rows.emplace_back(Row{run.words()[word], run.name(s), run.count(s, word),
                                             per_million, value(Measure::kFcs),
                                             value(Measure::kCcs), value(Measure::kBaseDistance),
                                             value(Measure::kTypicality), dynamism});
      if (floor) floor->add_cells(word, row);
      for (const Measure measure : {Measure::kFcs, Measure::kCcs, Measure::kBaseDistance}) {
        replicates.add_cells(
            value(measure),
            measure == Measure::kBaseDistance ? stats::Scale::kDistance : stats::Scale::kCosine,
            [&](std::size_t number) { return file.value(measure, s, word, number); }, row);
      }
      row.insert(row.end(), dynamism_interval.begin(), dynamism_interval.end());
    }
  }
  return table;
}

}  // namespace lexdrift::query
