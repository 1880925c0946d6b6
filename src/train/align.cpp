#include "lexdrift/train/align.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "lexdrift/kernels/product.hpp"
#include "train/normalise.hpp"
#include "train/square.hpp"

namespace lexdrift::train {
namespace {

// Rows that are multiplied at a time: they stay in the cache, and their sum is safe in a float.
constexpr std::size_t kBlockRows = 128;
// Sums are cut into a fixed number of parts, so that they do not depend on the threads.
constexpr std::size_t kParts = 32;

// left^T W right, where W is diagonal and each weight serves as many rows as there are for it.
Square cross_product(const Matrix& left, const std::vector<float>& weights, const Matrix& right,
                     Threads& threads) {
  const std::size_t rows_per_weight = left.rows() / weights.size();
  const std::size_t dim = left.columns();
  const std::size_t parts = std::min(kParts, left.rows() / dim + 1);
  std::vector<Square> sums(parts, Square(dim * dim));
  threads.for_each(parts, [&](std::size_t part, std::size_t /*thread*/) {
    const Range rows = share(left.rows(), part, parts);
    Matrix block(dim, dim);
    Matrix weighted(kBlockRows, dim);
    for (std::size_t first = rows.begin; first < rows.end; first += kBlockRows) {
      const std::size_t count = std::min<std::size_t>(kBlockRows, rows.end - first);
      for (std::size_t i = 0; i < count; ++i) {
        const float weight = weights[(first + i) / rows_per_weight];
        std::ranges::transform(right.row(first + i), weighted.row(i).begin(),
                               [&](float value) { return weight * value; });
      }
      kernels::multiply({left.row(first).data(), dim, count, 1, left.stride()}, weighted.data(),
                        weighted.stride(), block.data());
      for (std::size_t i = 0; i < dim; ++i) {
        const std::span sum(sums[part].data() + i * dim, dim);
        std::ranges::transform(sum, block.row(i), sum.begin(), std::plus());
      }
    }
  });
  for (std::size_t part = 1; part < parts; ++part) {
    std::ranges::transform(sums[0], sums[part], sums[0].begin(), std::plus());
  }
  return sums[0];
}

// layer = layer * map.
void transform(Matrix& layer, const Square& map, Threads& threads) {
  const std::size_t dim = layer.columns();
  Matrix factors(dim, dim);
  for (std::size_t i = 0; i < dim; ++i) std::copy_n(&map[i * dim], dim, factors.row(i).begin());
  threads.run([&](std::size_t thread) {
    const Range rows = share(layer.rows(), thread, threads.size());
    Matrix block(kBlockRows, dim);
    for (std::size_t first = rows.begin; first < rows.end; first += kBlockRows) {
      const std::size_t count = std::min<std::size_t>(kBlockRows, rows.end - first);
      float* values = layer.row(first).data();
      kernels::multiply({values, count, dim, layer.stride(), 1}, factors.data(), factors.stride(),
                        block.data());
      std::copy_n(block.data(), count * layer.stride(), values);
    }
  });
}

// The input vectors of `words`, at length 1.
Matrix unit_vectors(const Embeddings& model, const std::vector<WordId>& words) {
  Matrix units(words.size(), model.input.columns());
  for (std::size_t i = 0, row = 0; i < words.size(); ++i) {
    while (model.words[row] != words[i]) ++row;
    std::ranges::copy(model.input.row(row), units.row(i).begin());
    normalise(units.row(i));
  }
  return units;
}

}  // namespace

std::size_t rotate_onto(Embeddings& model, const Embeddings& target, Threads& threads) {
  std::vector<WordId> shared;
  std::ranges::set_intersection(model.words, target.words, std::back_inserter(shared));
  if (shared.empty()) return 0;
  const Square rotation = nearest_orthogonal(
      cross_product(unit_vectors(model, shared), {1.F}, unit_vectors(target, shared), threads),
      model.input.columns());
  transform(model.input, rotation, threads);
  if (model.output.rows() > 0) transform(model.output, rotation, threads);
  return shared.size();
}

void balance_layers(Embeddings& model, std::span<const std::uint64_t> counts, Threads& threads) {
  // Unweighted, the many barely trained rare words would decide, and with them --min-count.
  std::vector<float> weights;
  weights.reserve(model.words.size());
  for (const WordId word : model.words)
    weights.push_back(std::sqrt(static_cast<float>(counts[word])));
  const Square input = cross_product(model.input, weights, model.input, threads);
  const Square output = cross_product(model.output, weights, model.output, threads);
  if (std::ranges::all_of(output, [](double value) { return value == 0; })) return;
  const Balance balance = balance_of(input, output, model.input.columns());
  transform(model.input, balance.forward, threads);
  transform(model.output, balance.inverse, threads);
}

}  // namespace lexdrift::train
