#include "pipeline/calibration.hpp"

#include <algorithm>
#include <atomic>
#include <ctime>
#include <deque>
#include <functional>
#include <numeric>

#include "lexdrift/base/log.hpp"
#include "lexdrift/measure/neighbours.hpp"
#include "lexdrift/train/round_plan.hpp"
#include "lexdrift/train/weights.hpp"
#include "lexdrift/train/worker.hpp"

namespace lexdrift::pipeline {
namespace {

// Beyond this a model is no slower, since its rare rows are in no cache anyway.
constexpr std::uint64_t kMostModelBytes = 400e6;
constexpr std::size_t kMostThreads = 2;
constexpr std::uint64_t kMostWordsToSearch = 20'000;
// At first the workers mostly wait for fresh pages.
constexpr double kSecondsToWarmUp = 0.5;
constexpr double kSecondsToTrain = 1.5;

// The CPU time of all threads, which the other users of a login node do not stretch.
double core_seconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double time_kept_token(const Text& text, const train::Options& options, train::Pace pace,
                       Threads& threads) {
  const train::Course course(text, options, pace, 0);
  Embeddings model =
      train::random_model(train::occurring_words(text.counts()), options, 0, threads);
  const train::RoundPlan plan(course.lessons(), course.tokens() * pace.epochs, threads.size());
  const std::uint64_t middle = course.lessons() / 2;
  const std::uint64_t round = (plan.end_of_round(middle) - middle) / plan.workers() + 1;
  std::atomic<std::uint64_t> next = 0;
  std::deque<train::Worker> workers;
  while (workers.size() < threads.size()) workers.emplace_back(course, model, threads.size() == 1);
  // A short text is soon over, and takes no more than a tenth of its course.
  const std::uint64_t most = course.lessons() / 10 / threads.size() + 1;
  const auto train_for = [&](double seconds) {
    threads.run([&](std::size_t thread) {
      const Stopwatch clock;
      for (std::uint64_t done = 0; done == 0 || (done < most && clock.seconds() < seconds);
           ++done) {
        if (done % round == 0) {
          workers[thread].input().clear();
          workers[thread].output().clear();
        }
        workers[thread].learn(next++ % course.lessons());
      }
    });
  };
  train_for(kSecondsToWarmUp);
  const std::uint64_t warm = next;
  const double seconds = core_seconds([&] { train_for(kSecondsToTrain); });
  const std::vector<double>& kept = course.sampler().kept();
  const double kept_in_lesson = std::reduce(kept.begin(), kept.end()) *
                                static_cast<double>(pace.epochs) /
                                static_cast<double>(course.lessons());
  return seconds / static_cast<double>(next - warm) / kept_in_lesson;
}

Matrix random_vectors(std::uint64_t words, train::Options options, Threads& threads) {
  std::vector<WordId> ids(words);
  std::iota(ids.begin(), ids.end(), 0);
  options.model = train::Model::kSkipGram;
  return train::random_model(std::move(ids), options, 0, threads).input;
}

// Of one core.
double search_seconds_a_word(std::uint64_t words, const Options& options, Threads& threads) {
  const Matrix vectors = random_vectors(words, options.train, threads);
  const auto search = [&] { measure::find_neighbours(vectors, options.measure.closest, threads); };
  return core_seconds(search) / static_cast<double>(words);
}

}  // namespace

Speeds calibrate(const Workload& workload, const Options& options, std::size_t cores) {
  Threads threads(std::min(cores, kMostThreads));
  const std::uint64_t vocabulary = workload.whole.text->counts().size();
  const std::uint64_t most_words = kMostModelBytes / options.train.model_bytes(1);
  const auto smaller =
      vocabulary > most_words ? zipf_text(workload.whole.tokens, most_words) : nullptr;

  Speeds speeds;
  speeds.kept_token = time_kept_token(smaller ? *smaller : *workload.whole.text, options.train,
                                      paces_of(workload, options.train).base, threads);

  // Two sizes tell the cost of a word from that of a pair.
  const std::uint64_t few = std::min({vocabulary, most_words, kMostWordsToSearch}) / 4 + 1;
  const double small = search_seconds_a_word(few, options, threads);
  const double large = search_seconds_a_word(4 * few, options, threads);
  const double pairs_part = std::max(0.0, large - small) * 4 / 3;
  speeds.search_word = std::max(0.0, large - pairs_part);
  speeds.search_pair = pairs_part / static_cast<double>(2 * few);
  return speeds;
}

}  // namespace lexdrift::pipeline
