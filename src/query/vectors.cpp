#include "query/vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/base/error.hpp"
#include "lexdrift/kernels/similarity.hpp"
#include "lexdrift/measure/measures.hpp"
#include "lexdrift/stats/summary.hpp"
#include "query/best.hpp"

namespace lexdrift::query {
namespace {

using measure::Neighbour;

std::vector<Neighbour> stored_closest(const Run& run, std::size_t slice, WordId word,
                                      std::size_t top) {
  const store::StoredNeighbours stored = run.file().neighbours(slice, word);
  std::vector<Neighbour> closest;
  for (std::size_t i = 0; i < top && stored.words[i] >= 0; ++i) {
    closest.push_back({stored.similarity[i], static_cast<std::uint64_t>(stored.words[i])});
  }
  return closest;
}

}  // namespace

void scan_layer(const store::ModelFile& model, Layer layer, Threads& threads,
                const std::function<void(std::size_t, std::span<const float>)>& visit) {
  constexpr std::size_t kPieceFloats = std::size_t{1} << 16;  // they stay in the cache
  const std::size_t size = model.dim() * (layer == Layer::kInput ? 1 : model.positions());
  const std::size_t step = std::max<std::size_t>(1, kPieceFloats / size);
  const std::size_t rows = model.words().size();
  std::vector<std::vector<float>> pieces(threads.size());
  threads.for_each((rows + step - 1) / step, [&](std::size_t item, std::size_t thread) {
    const std::size_t first = item * step;
    std::vector<float>& piece = pieces[thread];
    piece.resize(std::min(step, rows - first) * size);
    layer == Layer::kInput ? model.read_input(first, piece) : model.read_output(first, piece);
    for (std::size_t i = 0; i * size < piece.size(); ++i) {
      visit(first + i, std::span(piece).subspan(i * size, size));
    }
  });
}

std::vector<float> input_vector(const store::ModelFile& model, WordId word) {
  const std::optional<std::size_t> row = model.row_of(word);
  if (!row) return {};
  std::vector<float> vector(model.dim());
  model.read_input(*row, vector);
  return vector;
}

double cosine_in(const store::ModelFile& model, WordId a, WordId b) {
  const std::vector<float> first = input_vector(model, a);
  const std::vector<float> second = input_vector(model, b);
  return first.empty() || second.empty() ? stats::kNoValue : measure::cosine(first, second);
}

std::vector<Neighbour> closest_words(const Run& run, std::size_t slice, WordId word,
                                     std::size_t top, Threads& threads) {
  if (slice != kBase && top != 0 && run.file().has_measures() && top <= run.file().closest()) {
    return stored_closest(run, slice, word, top);
  }
  const store::ModelFile model = run.model(slice);
  const std::vector<float> vector = input_vector(model, word);
  if (vector.empty()) return {};
  const double inverse = measure::inverse_length(vector);
  std::vector<Neighbour> all(model.words().size());
  scan_layer(model, Layer::kInput, threads, [&](std::size_t row, std::span<const float> other) {
    all[row] = {
        measure::cosine(kernels::dot(vector, other), inverse, measure::inverse_length(other)),
        model.words()[row]};
  });
  std::erase_if(all, [&](const Neighbour& each) { return each.row == word; });
  keep_best(all, top, measure::closer);
  // As the stored ones are.
  for (Neighbour& each : all) each.cosine = static_cast<float>(each.cosine);
  return all;
}

bool has_vector(const Run& run, std::size_t slice, WordId word) {
  if (slice == kBase || !run.file().has_measures())
    return run.model(slice).row_of(word).has_value();
  return !std::isnan(run.file().value(store::Measure::kCcs, slice, word));
}

std::vector<std::size_t> slices_with(const Run& run, std::span<const std::size_t> slices,
                                     WordId word, std::vector<std::string>& remarks) {
  std::vector<std::size_t> found;
  std::vector<std::string> reasons;
  for (const std::size_t slice : slices) {
    if (has_vector(run, slice, word)) {
      found.push_back(slice);
    } else {
      reasons.push_back(run.why_unmeasured(slice, word));
    }
  }
  if (reasons.empty()) return found;
  const std::string more =
      reasons.size() == 1
          ? ""
          : fmt::format("; lexdrift series shows all {} slices without it", reasons.size());
  if (found.empty()) throw Error(reasons.front() + more);
  remarks.push_back(fmt::format("{}{}.", reasons.front(), more));
  return found;
}

}  // namespace lexdrift::query
