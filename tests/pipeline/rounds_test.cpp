#include "pipeline/training/rounds.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <mutex>

#include "lexdrift/corpus/prepare.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/train/weights.hpp"
#include "support/made_text.hpp"
#include "support/shared_folder.hpp"
#include "support/world.hpp"

namespace lexdrift::pipeline {
namespace {

using testing::world;

struct Trained {
  std::vector<float> weights;
  std::size_t workers = 0;
  std::uint64_t bytes_sent = 0;
};

Trained train_for(const train::Course& course, const comm::Communicator& ranks,
                  std::size_t thread_count, std::uint64_t lessons) {
  Threads threads(thread_count);
  Embeddings model = train::random_model(train::occurring_words(course.text().counts()),
                                         course.options(), 1, threads);
  const Team team{ranks, threads};
  Rounds rounds(team, course, model);
  Trained trained{{}, rounds.workers()};
  for (std::uint64_t lesson = 0; lesson < lessons;) {
    const Rounds::Outcome outcome = rounds.train(lesson);
    lesson = outcome.next_lesson;
    trained.bytes_sent += outcome.bytes_sent;
  }
  for (const Matrix* layer : {&model.input, &model.output}) {
    trained.weights.insert(trained.weights.end(), layer->data(),
                           layer->data() + layer->rows() * layer->stride());
  }
  return trained;
}

// They differ only in the order in which floats are added.
TEST(RanksRounds, TrainAsTheSameNumberOfThreadsDoes) {
  const testing::MadeText text = testing::topical_text(800, 300);
  for (const train::Model model : {train::Model::kSkipGram, train::Model::kStructured}) {
    const train::Options options{.model = model, .dim = 33, .window = 2, .sample = 0};
    const train::Course course(text, options, {3, 0.04}, 1);
    const Trained by_ranks = train_for(course, world(), 2, course.lessons());
    const Trained by_threads = train_for(course, {}, 2 * world().size(), course.lessons());
    ASSERT_EQ(by_ranks.workers, 2 * world().size());
    for (const auto& theirs : world().all_gather(by_ranks.weights)) {
      EXPECT_TRUE(theirs == by_ranks.weights);
    }
    float largest = 0;
    float gap = 0;
    for (std::size_t i = 0; i < by_ranks.weights.size(); ++i) {
      largest = std::max(largest, by_ranks.weights[i]);
      gap = std::max(gap, std::abs(by_ranks.weights[i] - by_threads.weights[i]));
    }
    EXPECT_GT(largest, 0.3);
    EXPECT_LT(gap, 1e-3);
  }
}

TEST(RanksRounds, SendOnlyTheRowsThatARoundTouched) {
  const testing::MadeText text = testing::topical_text(4000, 3000);
  const train::Options options{.dim = 64, .window = 2, .sample = 0};
  const train::Course course(text, options, {1, 0.04}, 1);
  const Trained trained = train_for(course, world(), 1, 1);
  EXPECT_EQ(trained.bytes_sent > 0, world().size() > 1);
  EXPECT_LT(trained.bytes_sent, trained.weights.size() * sizeof(float) / 50);
}

// Notes each token that is handed out as a centre.
class WatchedText : public Text {
 public:
  explicit WatchedText(const Text& text) : text_(text), centres(text.counts().size()) {}

  std::uint64_t blocks() const override { return text_.blocks(); }
  std::span<const std::uint64_t> counts() const override { return text_.counts(); }
  void read(std::uint64_t block, Passage& passage) const override {
    text_.read(block, passage);
    const std::lock_guard lock(mutex_);
    for (std::size_t i = passage.begin; i < passage.end; ++i) {
      if (passage.tokens[i] < centres.size()) ++centres[passage.tokens[i]];
    }
  }

 private:
  const Text& text_;
  mutable std::mutex mutex_;

 public:
  mutable std::vector<std::uint64_t> centres;
};

TEST(RanksRounds, TrainOneLongLineAndThreeShortOnesOnceAnEpoch) {
  const testing::SharedFolder folder(world());
  corpus::Options input{.input = {folder.path() / "lines.txt"}, .format = "tokens", .min_count = 1};
  std::map<std::string, std::uint64_t> written;
  std::string lines;
  for (std::size_t i = 0; i < 200'006; ++i) {
    const bool in_long_line = i < 200'000;
    const std::string word = "w" + std::to_string(in_long_line ? i / 100 : i);
    ++written[word];
    lines += word + (i + 1 >= 200'000 && i % 2 == 1 ? "\n" : " ");
  }
  if (world().leads()) std::ofstream(input.input[0]) << lines;
  world().barrier();
  Log log(stderr, false);
  corpus::build_cache(input, folder.path() / "cache",
                      {world(), 1, log, [](const auto& work) { together(world(), work); }});

  const corpus::Cache cache(folder.path() / "cache");
  const corpus::CachedText cached = cache.whole_text();
  const WatchedText text(cached);
  const train::Course course(text, {.dim = 8}, {3, 0.04}, 1);
  const std::size_t threads = world().size() == 1 ? 2 : 1;
  EXPECT_EQ(train_for(course, world(), threads, course.lessons()).workers,
            threads * world().size());
  world().sum(std::span(text.centres));
  ASSERT_EQ(cache.words(), written.size());
  for (WordId word = 0; word < cache.words(); ++word) {
    ASSERT_EQ(text.centres[word], 3 * written.at(std::string(cache.word(word))));
  }
}

}  // namespace
}  // namespace lexdrift::pipeline
