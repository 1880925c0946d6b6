#include "lexdrift/query/browsing.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "lexdrift/corpus/strings.hpp"
#include "query/best.hpp"
#include "query/suggestions.hpp"
#include "query/vectors.hpp"

namespace lexdrift::query {

Table completions(const Run& run, std::string_view typed, std::size_t top) {
  const std::optional<WordId> exact = run.find_word(typed);
  const std::string start = corpus::fold_case(typed);
  std::vector<WordId> found;
  if (exact) found.push_back(*exact);
  for (WordId word = 0; word < run.words().size() && found.size() < top; ++word) {
    if (word != exact && corpus::fold_case(run.words()[word]).starts_with(start)) {
      found.push_back(word);
    }
  }
  if (found.empty()) found = nearest_spellings(run.normalise(typed), run.words());
  Table table{.columns = {"word", "count"}};
  for (const WordId word : found) table.rows.push_back({run.words()[word], run.count(kBase, word)});
  return table;
}

std::vector<std::string> telling_slices(const Run& run, std::string_view word, std::size_t most) {
  const WordId id = run.word(word);
  const bool ordered = run.file().inventory().ordered;
  std::vector<std::string> unused;
  std::vector<std::size_t> slices = slices_with(run, run.models_named(""), id, unused);
  if (ordered && slices.size() > 1) std::erase(slices, kBase);
  if (!ordered && !run.imported() && slices.size() > most) {
    std::vector<std::pair<float, std::size_t>> typical;
    typical.reserve(slices.size());
    for (const std::size_t s : slices) {
      typical.emplace_back(
          s == kBase ? INFINITY : run.file().value(store::Measure::kTypicality, s, id), s);
    }
    keep_best(typical, most, std::greater());
    slices.resize(most);
    std::ranges::transform(typical, slices.begin(), [](const auto& each) { return each.second; });
  }
  std::vector<std::string> names(std::min(most, slices.size()));
  const std::size_t steps = std::max<std::size_t>(names.size() - 1, 1);
  for (std::size_t i = 0; i < names.size(); ++i) {
    names[i] = run.name(slices[(i * (slices.size() - 1) + steps / 2) / steps]);
  }
  return names;
}

}  // namespace lexdrift::query
