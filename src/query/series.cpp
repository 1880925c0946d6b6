#include "lexdrift/measure/measures.hpp"
#include "lexdrift/query/measures.hpp"

namespace lexdrift::query {

Table series(const Run& run, std::span<const std::string> words, const SliceRange& range) {
  using store::Measure;
  run.need_measures();
  const store::ResultsFile& file = run.file();
  const std::vector<std::size_t> slices = run.slices_in(range);
  Table table{.columns = {"word", "slice", "count", "per_million", "fcs", "ccs", "base_distance",
                          "typicality", "dynamism"}};
  for (const std::string& typed : words) {
    const WordId word = run.word(typed);
    Cell dynamism;
    if (file.inventory().ordered && slices.size() > 1) {
      measure::Dynamism sum(1);
      for (const std::size_t s : slices) sum.add_slice({file.value(Measure::kCcs, s, word)});
      dynamism = double{sum.values().front()};
    }
    for (const std::size_t s : slices) {
      Cell per_million;
      if (!run.imported()) {
        per_million = 1e6 * static_cast<double>(file.count(s, word)) /
                      static_cast<double>(file.inventory().tokens[s]);
      }
      const auto value = [&](Measure measure) { return double{file.value(measure, s, word)}; };
      table.rows.push_back({run.words()[word], run.name(s), run.count(s, word), per_million,
                            value(Measure::kFcs), value(Measure::kCcs),
                            value(Measure::kBaseDistance), value(Measure::kTypicality), dynamism});
    }
  }
  return table;
}

}  // namespace lexdrift::query
