#include "lexdrift/train/worker.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "lexdrift/train/weights.hpp"
#include "support/made_text.hpp"
#include "support/vectors.hpp"

namespace lexdrift::train {
namespace {

// The loss of a passage as the method defines it, where all noise is word 0.
class PlainLoss {
 public:
  PlainLoss(const Options& options, Passage passage)
      : options_(options), passage_(std::move(passage)) {}

  double operator()(const Embeddings& model) const {
    const bool structured = options_.model == Model::kStructured;
    const auto window = static_cast<int>(options_.window);
    double loss = 0;
    for (std::size_t centre = passage_.begin; centre < passage_.end; ++centre) {
      if (passage_.tokens[centre] >= kRareWord) continue;
      const auto cost = [&](WordId word, int position, double sign) {
        const auto output = model.output.row(word * model.positions + (structured ? position : 0));
        const double score = testing::plain_dot(model.input.row(passage_.tokens[centre]), output);
        return std::log1p(std::exp(-sign * score));
      };
      for (const int side : {-1, 1}) {
        int distance = 0;
        for (std::size_t i = centre + side; i < passage_.tokens.size(); i += side) {
          const WordId context = passage_.tokens[i];
          // A rare word leaves a hole in the structured model alone.
          if (structured || context != kRareWord) ++distance;
          if (context == kSentenceEnd || distance > window) break;
          if (context == kRareWord) continue;
          const int position = side < 0 ? window - distance : window + distance - 1;
          const double chance = structured ? 1 : (window - distance + 1.0) / window;
          loss += chance * (cost(context, position, 1) +
                            static_cast<double>(options_.negative) * cost(0, position, -1));
        }
      }
    }
    return loss;
  }

 private:
  Options options_;
  Passage passage_;
};

// One lesson at a tiny rate moves each weight by minus the rate times its gradient.
void check_gradient(const Options& options, const Passage& passage) {
  constexpr std::size_t kWords = 9;
  constexpr double kRate = 1e-4;
  std::vector<std::uint64_t> counts(kWords, 1);
  counts[0] = std::uint64_t{1} << 62;
  const testing::MadeText text({passage}, counts);
  const Course course(text, options, {1, kRate}, 1);

  Embeddings model{occurring_words(counts), options.positions(),
                   testing::random_vectors(kWords, options.dim, 1),
                   testing::random_vectors(kWords * options.positions(), options.dim, 2)};
  Embeddings trained = select_words(model, model.words);
  Worker(course, trained, true).learn(0);

  const PlainLoss loss(options, passage);
  double largest = 0;
  for (const auto layer : {&Embeddings::input, &Embeddings::output}) {
    for (std::size_t row = 0; row < (model.*layer).rows(); ++row) {
      for (std::size_t d = 0; d < options.dim; ++d) {
        float& weight = (model.*layer).row(row)[d];
        const float start = weight;
        const float above = weight = start + 0.01F;
        const double high = loss(model);
        const float below = weight = start - 0.01F;
        const double gradient = (high - loss(model)) / (above - below);
        weight = start;
        ASSERT_NEAR((start - (trained.*layer).row(row)[d]) / kRate, gradient,
                    0.01 + 0.005 * std::abs(gradient))
            << (layer == &Embeddings::input ? "input " : "output ") << row << ", " << d;
        largest = std::max(largest, std::abs(gradient));
      }
    }
  }
  EXPECT_GT(largest, 0.5);
}

TEST(Gradient, OfBothModelsEqualsCentralDifferences) {
  constexpr WordId kEnd = kSentenceEnd;
  constexpr WordId kRare = kRareWord;
  // It starts and ends inside sentences, and has a sentence of one word and a repeated word.
  const Passage prose{{8,     1,     2, 3,    kRare, 4, 5, 0, 6, kEnd, 7, kEnd, 2, 2,
                       kRare, kRare, 5, kEnd, 3,     1, 4, 6, 7, 5,    2, 8,    1},
                      2,
                      24};
  // Short sentences, with a word alone in the margin and at the end.
  const Passage verse{
      {8, kRare, kEnd, 1, 2, kEnd, 3, kEnd, kEnd, 4, 5, 6, kEnd, 7, kRare, kEnd}, 1, 14};
  for (const Model model : {Model::kSkipGram, Model::kStructured}) {
    for (const auto& [window, negative] : {std::pair{1U, 1U}, {2U, 5U}, {5U, 3U}, {10U, 2U}}) {
      SCOPED_TRACE(::testing::Message() << static_cast<int>(model) << ", window " << window);
      for (const Passage& passage : {prose, verse}) {
        check_gradient(
            {.model = model, .dim = 5, .window = window, .negative = negative, .sample = 0},
            passage);
      }
    }
  }
}

TEST(Loss, OfAnUntrainedModelIsThatOfEvenOdds) {
  const testing::MadeText text = testing::topical_text(300, 5);
  Threads threads(1);
  for (const Model kind : {Model::kSkipGram, Model::kStructured}) {
    const Options options{.model = kind, .dim = 8, .negative = 3, .sample = 0};
    const Course course(text, options, {1, 0}, 1);
    Embeddings model = random_model(occurring_words(text.counts()), options, 1, threads);
    Worker worker(course, model, true);
    Loss loss;
    for (std::uint64_t lesson = 0; lesson < course.lessons(); ++lesson)
      loss += worker.learn(lesson);
    EXPECT_NEAR(loss.mean(), 4 * std::numbers::ln2, 1e-5);
  }
}

// A float stops at 2^27 when 3 is added to it.
TEST(Loss, StaysRightPastTwoToTheTwentySeventh) {
  Loss loss{0x1p27, 0x1p27};
  for (int i = 0; i < 1 << 20; ++i) loss += {3, 1};
  EXPECT_EQ(loss.cost, 0x1p27 + 3 * 0x1p20);
  EXPECT_DOUBLE_EQ(loss.mean(), 131.0 / 129);
}

TEST(Replica, TakesMemoryForTheRowsThatItTouches) {
  // 0.8 GB, of which the system hands out only what is touched.
  Matrix layer(1'000'000, 200);
  layer.row(70)[3] = 5;
  Replica replica(layer, 10, false);
  const std::vector<Entry> entries{7, 99'999, 7};
  std::vector<float*> rows(3);
  for (int round = 0; round < 1000; ++round) {
    replica.clear();
    replica.touch(entries, rows.data());
    ASSERT_EQ(rows[0][3], 5);
    rows[0][3] = 6;
  }
  EXPECT_EQ(rows[0], rows[2]);
  EXPECT_EQ(replica.find(8), nullptr);
  EXPECT_EQ(layer.row(70)[3], 5);
  EXPECT_LT(replica.bytes(), 6'000'000U);
}

}  // namespace
}  // namespace lexdrift::train
