#include "query/moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <tuple>

#include "lexdrift/measure/measures.hpp"
#include "lexdrift/train/weights.hpp"

namespace lexdrift::query {
namespace {

// Up to this many rows are read one by one.
constexpr std::size_t kFewRows = 200;

Embeddings all_inputs(const store::ModelFile& model) { return {model.words(), 0, model.input()}; }

// Of those of `words` that the model has.
Embeddings inputs_of(const store::ModelFile& model, std::span<const WordId> words) {
  std::vector<WordId> shared;
  std::ranges::set_intersection(words, model.words(), std::back_inserter(shared));
  if (shared.size() > kFewRows) return train::select_words(all_inputs(model), shared);
  Embeddings few{shared, 0, Matrix(shared.size(), model.dim())};
  for (std::size_t i = 0; i < shared.size(); ++i) {
    model.read_input(model.row_of(shared[i]).value_or(0), few.input.row(i));
  }
  return few;
}

std::size_t place_among(std::span<const WordId> words, WordId word) {
  return static_cast<std::size_t>(std::ranges::lower_bound(words, word) - words.begin());
}

}  // namespace

bool moved_more(const Change& a, const Change& b) {
  const auto key = [](const Change& change) {
    const double z = change.verdict.shift.z;
    return std::tuple(std::isnan(z) ? HUGE_VAL : -z, -change.distance, change.word, change.slices);
  };
  return std::less()(key(a), key(b));
}

std::vector<Change> changes_between(const Run& run, const Chance& chance, SlicePair slices,
                                    std::vector<std::string>& remarks) {
  const Embeddings from = all_inputs(run.model(slices.from));
  const Embeddings to = all_inputs(run.model(slices.to));
  std::vector<stats::Move> moves = stats::moves_between(from, to);
  std::vector<stats::MoveVerdict> verdicts(moves.size());
  const std::string why_not = chance.why_not(std::array{slices.from, slices.to});
  if (why_not.empty()) {
    const pipeline::Uses from_uses = chance.uses(slices.from == kBase ? slices.to : slices.from);
    const pipeline::Uses to_uses = chance.uses(slices.to);
    for (stats::Move& move : moves) {
      move.from_use = from_uses[move.word];
      move.to_use = to_uses[move.word];
    }
    verdicts = chance.judge(moves, slices.from == kBase);
  } else {
    const std::string remark = fmt::format(
        "No p-values: {}. Words are then sorted by distance, which also follows their counts.",
        why_not);
    remark_once(remarks, remark);
  }
  const std::vector<std::uint64_t> from_counts = run.trained_counts(slices.from);
  const std::vector<std::uint64_t> to_counts = run.trained_counts(slices.to);
  std::vector<Change> changes;
  changes.reserve(moves.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const WordId word = moves[i].word;
    changes.push_back({word, slices, measure::distance(moves[i].from, moves[i].to), verdicts[i],
                       stats::kNoValue, from_counts[word], to_counts[word]});
  }
  return changes;
}

std::vector<Change> largest_steps(const Run& run, const Chance& chance,
                                  std::span<const std::size_t> slices,
                                  std::span<const WordId> words) {
  struct Seen {
    std::vector<float> vector;
    std::size_t slice = 0;
    stats::Use use;
  };
  const bool judged = chance.why_not(slices).empty();
  std::vector<Seen> last(words.size());
  std::vector<Change> largest(words.size());
  for (const std::size_t slice : slices) {
    const Embeddings now = inputs_of(run.model(slice), words);
    const std::optional uses = judged ? std::optional(chance.uses(slice)) : std::nullopt;
    const auto use_of = [&](WordId word) { return uses ? (*uses)[word] : stats::Use(); };
    std::vector<stats::Move> moves;
    for (std::size_t row = 0; row < now.words.size(); ++row) {
      const WordId word = now.words[row];
      const Seen& seen = last[place_among(words, word)];
      if (seen.vector.empty()) continue;
      moves.push_back({word, seen.vector, now.input.row(row), seen.use, use_of(word)});
    }
    std::vector<stats::MoveVerdict> verdicts(moves.size());
    if (judged) verdicts = chance.judge(moves, false);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const std::size_t place = place_among(words, moves[i].word);
      const Change step{moves[i].word,
                        {last[place].slice, slice},
                        measure::distance(moves[i].from, moves[i].to),
                        verdicts[i]};
      if (std::isnan(largest[place].distance) || moved_more(step, largest[place])) {
        largest[place] = step;
      }
    }
    for (std::size_t row = 0; row < now.words.size(); ++row) {
      const auto vector = now.input.row(row);
      last[place_among(words, now.words[row])] = {
          {vector.begin(), vector.end()}, slice, use_of(now.words[row])};
    }
  }
  return largest;
}

std::vector<double> replicate_distances(const Run& run, SlicePair slices, std::size_t replicate,
                                        std::span<const WordId> words) {
  const auto inputs = [&](std::size_t slice) {
    if (slice == kBase) return inputs_of(run.model(slice), words);
    return inputs_of(store::ModelFile(run.file().folder().sample_model(
                         pipeline::replicate_name(replicate), run.name(slice))),
                     words);
  };
  const Embeddings from = inputs(slices.from);
  const Embeddings to = inputs(slices.to);
  std::vector<double> distances(words.size(), stats::kNoValue);
  for (const stats::Move& move : stats::moves_between(from, to)) {
    distances[place_among(words, move.word)] = measure::distance(move.from, move.to);
  }
  return distances;
}

}  // namespace lexdrift::query
