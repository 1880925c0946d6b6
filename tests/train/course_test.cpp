#include "lexdrift/train/course.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "lexdrift/train/round_plan.hpp"
#include "support/made_text.hpp"

namespace lexdrift::train {
namespace {

TEST(Course, VisitsEachBlockOnceAnEpochAlsoWhereLessonsHoldSeveral) {
  for (const std::size_t blocks : {1, 37, 300'001}) {
    const testing::MadeText text(std::vector<Passage>(blocks), {5ULL << 32, 1});
    const Course course(text, {}, {2, 0.04}, 1);
    EXPECT_EQ(course.tokens(), (5ULL << 32) + 1);
    std::vector<int> visits(blocks);
    for (int epoch = 1; epoch <= 2; ++epoch) {
      const Range lessons = share(course.lessons(), epoch - 1, 2);
      for (std::uint64_t lesson = lessons.begin; lesson < lessons.end; ++lesson) {
        const Range range = course.blocks(lesson);
        for (std::uint64_t block = range.begin; block < range.end; ++block) ++visits[block];
      }
      EXPECT_EQ(std::ranges::count(visits, epoch), static_cast<long>(blocks));
    }
    EXPECT_FLOAT_EQ(course.rate(0), 0.04F);
    EXPECT_FLOAT_EQ(course.rate(course.lessons() / 2), 0.02F);
  }
}

TEST(Paces, GiveSmallCorporaMoreEpochsAndObeyTheOptions) {
  const auto epochs = [](std::uint64_t tokens) {
    return choose_paces({}, tokens, std::vector{tokens}).slice.epochs;
  };
  EXPECT_GE(epochs(1'000'000), 15U);
  EXPECT_EQ(epochs(3'000'000'000), 1U);
  const std::vector<std::uint64_t> slices{1'000'000, 3'000'000'000};
  EXPECT_EQ(choose_paces({.regime = Regime::kIndependent}, 3'001'000'000, slices).slice.epochs,
            epochs(1'000'000));
  const Paces given = choose_paces({.alpha = 0.01, .epochs = 4, .slice_epochs = 2}, 9, slices);
  EXPECT_EQ(given.base.epochs, 4U);
  EXPECT_EQ(given.slice.epochs, 2U);
  EXPECT_DOUBLE_EQ(given.slice.alpha, 0.01 * 0.6 / 4);
  EXPECT_EQ(choose_paces({.alpha = 0.01, .epochs = 1}, 9, slices).slice.alpha, 0.0025);
  EXPECT_EQ(choose_paces({.alpha = 0.01}, 9, std::span(slices).first(1)).slice.alpha, 0.01);
}

TEST(Paces, AreGentlerOverManyEpochsOfSkipGram) {
  const std::vector<std::uint64_t> slices{500'000, 500'000};
  const auto paces = [&](const Options& options) {
    return choose_paces(options, 1'000'000, slices);
  };
  EXPECT_DOUBLE_EQ(paces({.epochs = 10}).base.alpha, 0.04);
  EXPECT_DOUBLE_EQ(paces({.epochs = 20}).base.alpha, 0.03);
  EXPECT_DOUBLE_EQ(paces({.epochs = 60}).base.alpha, 0.025);
  EXPECT_DOUBLE_EQ(paces({.epochs = 60}).slice.alpha, 0.04 * 0.6 / 60);
  EXPECT_DOUBLE_EQ(paces({.model = Model::kStructured, .epochs = 60}).base.alpha, 0.04);
  EXPECT_DOUBLE_EQ(paces({.regime = Regime::kIndependent, .epochs = 60}).slice.alpha, 0.04);
  EXPECT_DOUBLE_EQ(paces({.epochs = 3}).base.start, 4);
  EXPECT_DOUBLE_EQ(paces({.epochs = 25}).base.start, 1);
}

// Only the size of a text: blocks of 1,000 tokens, of equally frequent words.
class SizedText : public Text {
 public:
  SizedText(std::uint64_t blocks, std::size_t words)
      : blocks_(blocks), counts_(words, blocks * 1000 / words) {}

  std::uint64_t blocks() const override { return blocks_; }
  void read(std::uint64_t /*block*/, Passage& /*passage*/) const override { FAIL(); }
  std::span<const std::uint64_t> counts() const override { return counts_; }

 private:
  std::uint64_t blocks_;
  std::vector<std::uint64_t> counts_;
};

// The lessons in a round of two workers, half-way through the course.
std::uint64_t middle_round(const SizedText& text, const Options& options, Pace pace) {
  const Course course(text, options, pace, 1);
  return RoundPlan(course, 2).end_of_round(course.lessons() / 2) - course.lessons() / 2;
}

TEST(RoundPlan, CoversTheCourseInRoundsThatKeepASignalsWaitShort) {
  for (const std::uint64_t lessons : {1, 15, 100'000, 30'000'000}) {
    for (const std::size_t workers : {1, 2, 64}) {
      const std::size_t epochs = lessons / 200'000 + (lessons < 200'000 ? 1 : 0);
      const SizedText text(lessons / epochs, 1000);
      const RoundPlan plan(Course(text, {}, {epochs, 0.04}, 1), workers);
      EXPECT_EQ(plan.workers(), lessons <= 15 ? 1 : workers);
      for (std::uint64_t lesson = 0; lesson < lessons;) {
        const std::uint64_t end = plan.end_of_round(lesson);
        ASSERT_GT(end, lesson);
        ASSERT_LE(end, std::min(lessons, lesson + 10'001 * workers));
        lesson = end;
      }
    }
  }
}

TEST(RoundPlan, ShortensTheRoundsOfALargeModel) {
  const auto round = [](std::size_t words) {
    return middle_round({30'000'000, words}, {.model = Model::kStructured}, {1, 0.04});
  };
  EXPECT_LT(4 * round(1'000'000), round(50'000));
}

TEST(RoundPlan, KeepsRoundsShorterThanAnEpochOfASmallTextUnlessItRefinesABase) {
  EXPECT_LT(middle_round({1000, 1000}, {}, {25, 0.025}), 500U);
  EXPECT_GT(middle_round({1000, 1000}, {}, {25, 0.001, kStart, true}), 1000U);
}

}  // namespace
}  // namespace lexdrift::train
