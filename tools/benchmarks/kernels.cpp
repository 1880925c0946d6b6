// Prints the operations a second of the core's multiply-adds and of each kernel, with its operands
// in the cache. kernels.py drives it.

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "fma_peak.hpp"
#include "lexdrift/base/log.hpp"
#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/kernels/changes.hpp"
#include "lexdrift/kernels/forces.hpp"
#include "lexdrift/kernels/instruction_set.hpp"
#include "lexdrift/kernels/product.hpp"
#include "lexdrift/kernels/sgns.hpp"
#include "lexdrift/kernels/similarity.hpp"

namespace {

using namespace lexdrift;
using namespace lexdrift::kernels;

// The best of many short spells, since the machine may be doing something else in some.
void report(const char* name, std::size_t operations, const std::function<void()>& work) {
  const std::size_t calls = 20'000'000 / operations + 1;
  double best = 1;
  for (const Stopwatch all; all.seconds() < 0.3;) {
    const Stopwatch spell;
    for (std::size_t call = 0; call < calls; ++call) work();
    best = std::min(best, spell.seconds());
  }
  fmt::print("{}\t{}\n", name, static_cast<double>(calls * operations) / best);
}

Matrix random_matrix(std::size_t rows, std::size_t columns) {
  Matrix matrix(rows, columns);
  Random random(rows);
  for (std::size_t i = 0; i < rows; ++i) {
    for (float& value : matrix.row(i)) value = random.uniform() - 0.5F;
  }
  return matrix;
}

// A pair costs three multiply-adds a dimension: its score, and the change of each of its rows.
void time_step(const char* name, void (*kernel)(const Step&), std::size_t targets,
               std::size_t dim) {
  const std::size_t pairs = targets * kCentres;
  Matrix weights = random_matrix(1, round_up(targets, kTargetTile) * kCentres);
  Matrix scores = weights.clone();
  Matrix vectors = random_matrix(kCentres + weights.columns(), dim);
  std::vector<float*> rows(vectors.rows());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = vectors.row(i).data();
  const Step step{rows.data(), &rows[kCentres], targets, weights.data(), scores.data(), dim, 1e-6F};
  report(name, 6 * dim * pairs, [&] { kernel(step); });
}

void time_rows(std::size_t dim) {
  const Matrix left = random_matrix(128, dim);
  const Matrix right = random_matrix(dim + kDirections, dim);
  Matrix product(left.rows(), dim);
  report("matrix product", 2 * left.rows() * dim * dim, [&] {
    multiply({left.data(), left.rows(), dim, left.stride()}, right.data(), right.stride(),
             product.data());
  });
  report("merging a row", 2 * dim * (2 * kDirections + 3), [&] {
    add_difference(product.data(), left.data(), left.data(), right.data(), right.stride());
    add_combination(product.row(1).data(), 0, left.data(), {}, right.data(), right.stride());
  });
}

void time_panel(std::size_t dim) {
  constexpr std::size_t kRows = 256;
  const std::size_t pairs = (dim + 1) / 2;
  const Buffer zeros(kRows * pairs * sizeof(std::int32_t));
  const auto* packed = static_cast<const std::int32_t*>(zeros.data());
  std::vector<std::int32_t> scores(kRows * kPanelColumns);
  std::vector<std::uint64_t> masks(2 * kRows);
  report("neighbours, in 16-bit integers", 2 * dim * scores.size(), [&] {
    score_panel(
        {packed, kRows, packed, pairs, packed, packed, scores.data(), masks.data(), &masks[kRows]});
  });
}

// The operations of a pair are counted from the formulas, a division as one.
void time_forces() {
  constexpr std::size_t kPoints = 4096;
  constexpr std::size_t kLinks = 128;
  const std::vector<Mass> masses(512, {1, 2, 3});
  report("t-SNE, repulsion", 14 * kForceLanes * masses.size(), [&] { repel({}, masses); });

  const std::vector<Point> points(kPoints);
  std::vector<Point> pulls(256);
  std::vector<std::size_t> starts(pulls.size() + 1);
  for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = i * kLinks;
  std::vector<std::uint32_t> others(starts.back());
  for (std::size_t i = 0; i < others.size(); ++i) others[i] = shuffled(i % kPoints, kPoints, i);
  const std::vector<float> weights(others.size(), 1);
  report("t-SNE, attraction", 11 * others.size(), [&] {
    attract({starts.data(), others.data(), weights.data()}, points.data(), 0, pulls);
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::size_t dim = argc > 1 ? std::stoul(argv[1]) : 200;
  choose_instruction_set();
  report("multiply-adds alone", static_cast<std::size_t>(spin_multiply_adds()), spin_multiply_adds);
  // The targets are those of a step at window 5 and 5 negatives.
  time_step("skip-gram", step_on_shared_rows, 28, dim);
  time_step("structured, noise", step_on_shared_rows, 50, dim);
  time_step("structured, contexts", step_on_own_rows, 10, dim);
  time_rows(dim);
  time_panel(dim);
  time_forces();
}
