#include "lexdrift/stats/change.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "lexdrift/kernels/similarity.hpp"
#include "stats/terms.hpp"

namespace lexdrift::stats {
namespace {

constexpr std::size_t kMovesAtOnce = 8192;
// The features, and the products of the first four.
constexpr std::size_t kMoveScaleTerms = 9 + 10;

// Counts are centred on those of a common word and slice, so that their powers differ.
void add_move_terms(const Geometry& geometry, const Move& move, std::vector<float>& terms) {
  const auto [small, large] = move.from_use.tokens <= move.to_use.tokens
                                  ? std::pair(move.from_use, move.to_use)
                                  : std::pair(move.to_use, move.from_use);
  const float a = std::log(small.count / 50);
  const float b = std::log(large.count / 50);
  const std::array features{a,
                            b,
                            std::log(small.tokens / 1e6F),
                            std::log(large.tokens / 1e6F),
                            std::log((small.count + large.count) / 100),
                            std::log(geometry.length[move.word] / 3),
                            std::log(geometry.load[move.word]),
                            std::log(small.clumping),
                            std::log(large.clumping)};
  terms.insert(terms.end(), features.begin(), features.end());
  add_products(std::span(features).first(4), 0, terms);
  terms.insert(terms.end(), {a * a * a, a * a * b, a * b * b, b * b * b});
  add_products(features, 4, terms);
  terms.insert(terms.end(),
               {a * a * a * a, a * a * a * b, a * a * b * b, a * b * b * b, b * b * b * b});
}

}  // namespace

std::vector<Move> moves_between(const Embeddings& from, const Embeddings& to) {
  std::vector<Move> moves;
  for (std::size_t i = 0, j = 0; i < from.words.size(); ++i) {
    while (j < to.words.size() && to.words[j] < from.words[i]) ++j;
    if (j == to.words.size() || to.words[j] != from.words[i]) continue;
    moves.push_back({from.words[i], from.input.row(i), to.input.row(j)});
  }
  return moves;
}

void MoveCases::add(const Geometry& geometry, std::span<const Move> moves) {
  if (moves.empty()) return;
  Matrix steps(moves.size(), moves.front().from.size());
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const Move& move = moves[i];
    const double from = 1 / std::sqrt(kernels::dot(move.from, move.from));
    const double to = 1 / std::sqrt(kernels::dot(move.to, move.to));
    std::ranges::transform(move.from, move.to, steps.row(i).begin(),
                           [&](float x, float y) { return static_cast<float>(y * to - x * from); });
    distance.values.push_back(static_cast<float>(kernels::dot(steps.row(i), steps.row(i)) / 2));
    add_move_terms(geometry, move, distance.terms);
  }
  const std::vector<float> shifts = weighted_squares(geometry.axes, steps);
  shift.values.insert(shift.values.end(), shifts.begin(), shifts.end());
  shift.terms.insert(shift.terms.end(), distance.terms.data() + shift.terms.size(),
                     distance.terms.data() + distance.terms.size());
}

std::optional<MoveNull> fit_null(const MoveCases& cases, Threads& threads) {
  std::optional<Null> distance;
  std::optional<Null> shift;
  threads.for_each(2, [&](std::size_t i, std::size_t /*thread*/) {
    (i == 0 ? distance : shift) = fit_null(i == 0 ? cases.distance : cases.shift, kMoveScaleTerms);
  });
  if (!distance || !shift) return std::nullopt;
  return MoveNull{std::move(*distance), std::move(*shift)};
}

std::vector<MoveVerdict> judge(const MoveNull& null, const Geometry& geometry,
                               std::span<const Move> moves) {
  std::vector<MoveVerdict> verdicts;
  for (std::size_t first = 0; first < moves.size(); first += kMovesAtOnce) {
    MoveCases cases;
    cases.add(geometry, moves.subspan(first, std::min(kMovesAtOnce, moves.size() - first)));
    const std::vector<Verdict> distances = judge(null.distance, cases.distance);
    const std::vector<Verdict> shifts = judge(null.shift, cases.shift);
    for (std::size_t i = 0; i < shifts.size(); ++i) verdicts.push_back({distances[i], shifts[i]});
  }
  return verdicts;
}

}  // namespace lexdrift::stats
