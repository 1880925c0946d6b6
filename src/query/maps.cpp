#include "lexdrift/query/maps.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "lexdrift/base/error.hpp"
#include "lexdrift/map/options.hpp"
#include "lexdrift/pipeline/lay_out.hpp"
#include "query/standings.hpp"
#include "query/vectors.hpp"

namespace lexdrift::query {

Table coordinates(const Run& run) {
  const std::optional<store::WordMap> map = run.file().map();
  if (!map) {
    throw Error(
        fmt::format("this run has no map; make one with: lexdrift map --out {} --map-words {}",
                    run.file().folder().root().string(), map::Options().words));
  }
  const std::vector<Standing> typical =
      largest_values(run, store::Measure::kTypicality, run.slices_in({}));
  Table table{.columns = {"word", "x", "y", "count", "typical_slice"}};
  for (std::size_t i = 0; i < map->words.size(); ++i) {
    const WordId word = map->words[i];
    table.rows.push_back({run.words().at(word), double{map->positions[2 * i]},
                          double{map->positions[2 * i + 1]}, run.count(kBase, word),
                          run.imported() ? Cell() : Cell(run.name(typical[word].slice))});
  }
  table.remarks.push_back(fmt::format("The map shows the vectors of {}.",
                                      map->slice.empty() ? "the base" : map->slice));
  return table;
}

Table neighbourhood(const Run& run, const NeighbourhoodRequest& request, Threads& threads) {
  std::vector<std::size_t> slices;
  for (const std::string& name : request.slices) {
    const std::size_t slice = run.slice_or_base(name);
    if (std::ranges::count(slices, slice) == 0) slices.push_back(slice);
  }
  if (slices.empty()) slices = run.models_named("");
  Table table{.columns = {"slice", "rank", "word", "similarity", "count", "x", "y"}};
  const WordId word = run.word(request.word);
  slices = slices_with(run, slices, word, table.remarks);

  Matrix vectors;
  for (const std::size_t slice : slices) {
    const store::ModelFile model = run.model(slice);
    std::vector<measure::Neighbour> closest = closest_words(run, slice, word, request.top, threads);
    closest.insert(closest.begin(), {1, word});
    if (table.rows.size() + closest.size() > kMaxNeighbourhood) {
      throw UsageError(
          fmt::format("a neighbourhood has at most {} points; lower --top, or give --slice",
                      kMaxNeighbourhood));
    }
    // Rows that stay unused take no memory.
    if (vectors.rows() == 0) vectors = Matrix(kMaxNeighbourhood, model.dim());
    std::uint64_t rank = 0;
    for (const auto& [cosine, row] : closest) {
      const auto other = static_cast<WordId>(row);
      std::ranges::copy(input_vector(model, other), vectors.row(table.rows.size()).begin());
      table.rows.push_back(
          {run.name(slice), rank++, run.words()[other], cosine, run.count(slice, other)});
    }
  }
  vectors.truncate(table.rows.size());
  const std::vector<float> positions =
      pipeline::lay_out(vectors, map::Options().perplexity, /*seed=*/1, threads);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    table.rows[i / 2].emplace_back(double{positions[i]});
  }
  return table;
}

}  // namespace lexdrift::query
