#include "lexdrift/train/align.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "lexdrift/train/sampler.hpp"
#include "lexdrift/train/weights.hpp"
#include "support/vectors.hpp"

namespace lexdrift::train {
namespace {

using testing::plain_dot;

Embeddings seeded_model(std::size_t words, std::size_t dim) {
  return {occurring_words(std::vector<std::uint64_t>(words, 1)), 2,
          testing::random_vectors(words, dim, 1, 0.3F), testing::random_vectors(2 * words, dim, 2)};
}

void expect_same_predictions(const Embeddings& a, const Embeddings& b) {
  for (std::size_t i = 0; i < a.input.rows(); ++i) {
    const std::size_t j = (7 * i + 1) % a.output.rows();
    EXPECT_NEAR(plain_dot(a.input.row(i), a.output.row(j)),
                plain_dot(b.input.row(i), b.output.row(j)), 1e-4);
  }
}

TEST(BalanceLayers, EqualsTheGramMatricesAndKeepsPredictions) {
  const Embeddings before = seeded_model(300, 11);
  std::vector<std::uint64_t> counts(300, 1);
  std::fill_n(counts.begin(), 100, 9);
  Embeddings model = select_words(before, before.words);
  Threads threads(3);
  balance_layers(model, counts, threads);
  expect_same_predictions(before, model);
  const auto gram = [&](const Matrix& layer, std::size_t a, std::size_t b) {
    double sum = 0;
    for (std::size_t row = 0; row < layer.rows(); ++row) {
      sum += std::sqrt(counts[row * 300 / layer.rows()]) * layer.row(row)[a] * layer.row(row)[b];
    }
    return sum;
  };
  for (std::size_t i = 0; i < 11 * 11; ++i) {
    EXPECT_NEAR(gram(model.input, i / 11, i % 11), gram(model.output, i / 11, i % 11), 0.01);
  }
}

TEST(BalanceLayers, CopesWithFewerWordsThanDimensions) {
  const Embeddings before = seeded_model(3, 40);
  Embeddings model = select_words(before, before.words);
  Threads threads(1);
  balance_layers(model, std::vector<std::uint64_t>(3, 5), threads);
  expect_same_predictions(before, model);
  EXPECT_FALSE(has_diverged(model, threads));
}

TEST(RotateOnto, UndoesARotationOnTheSharedWords) {
  const Embeddings original = seeded_model(200, 9);
  Embeddings model = select_words(original, original.words);
  for (Matrix* layer : {&model.input, &model.output}) {
    for (std::size_t row = 0; row < layer->rows(); ++row) {
      const std::span<float> v = layer->row(row);
      std::rotate(v.begin(), v.begin() + 2, v.end());
      const float first = v[0];
      v[0] = 0.6F * first + 0.8F * v[5];
      v[5] = 0.8F * first - 0.6F * v[5];
    }
  }
  std::vector<WordId> shared;
  for (WordId word = 1; word < 200; word += 3) shared.push_back(word);
  Threads threads(2);
  EXPECT_EQ(rotate_onto(model, select_words(original, shared), threads), shared.size());
  for (const auto layer : {&Embeddings::input, &Embeddings::output}) {
    for (std::size_t i = 0; i < (model.*layer).rows() * model.input.stride(); ++i) {
      ASSERT_NEAR((model.*layer).data()[i], (original.*layer).data()[i], 1e-5);
    }
  }
}

TEST(HasDiverged, SeesOneBadWeight) {
  Threads threads(2);
  for (const float bad : {NAN, INFINITY, 1e4F}) {
    Embeddings model = seeded_model(10, 5);
    model.output.row(19)[4] = bad;
    EXPECT_TRUE(has_diverged(model, threads)) << bad;
  }
}

}  // namespace
}  // namespace lexdrift::train
