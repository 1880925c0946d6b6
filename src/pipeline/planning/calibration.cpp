#include "pipeline/planning/calibration.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <numeric>

#include "lexdrift/measure/neighbours.hpp"
#include "lexdrift/pipeline/lay_out.hpp"
#include "lexdrift/train/weights.hpp"
#include "lexdrift/train/worker.hpp"

namespace lexdrift::pipeline {
namespace {

// Beyond this a model is no slower, since its rare rows are in no cache anyway.
constexpr std::uint64_t kMostModelBytes = 400e6;
constexpr std::uint64_t kMostWordsToSearch = 20'000;
constexpr std::uint64_t kMostWordsToMap = 3000;
// A word's cost on the map grew with this power of their number, from 3,000 to 30,000.
constexpr double kMapGrowth = 0.4;
// At first the worker mostly waits for fresh pages.
constexpr double kSecondsToWarmUp = 0.5;
constexpr double kSecondsToTrain = 1.5;

// Unlike the time of day, this is not stretched by the other users of a login node.
double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

double time_kept_token(const Text& text, const train::Options& options, train::Pace pace,
                       Threads& threads) {
  const train::Course course(text, options, pace, 0);
  Embeddings model =
      train::random_model(train::occurring_words(text.counts()), options, 0, threads);
  train::Worker worker(course, model, /*alone=*/true);
  std::uint64_t next = 0;
  const auto seconds_a_lesson = [&](double seconds) {
    const double start = cpu_seconds();
    std::uint64_t done = 0;
    // A short text is soon over, and takes no more than a tenth of its course.
    do {
      worker.learn(next++ % course.lessons());
    } while (++done < course.lessons() / 10 && cpu_seconds() - start < seconds);
    return (cpu_seconds() - start) / static_cast<double>(done);
  };
  seconds_a_lesson(kSecondsToWarmUp);
  const std::vector<double>& kept = course.sampler().kept();
  const double kept_in_lesson = std::reduce(kept.begin(), kept.end()) *
                                static_cast<double>(pace.epochs) /
                                static_cast<double>(course.lessons());
  return seconds_a_lesson(kSecondsToTrain) / kept_in_lesson;
}

Matrix random_vectors(std::uint64_t words, train::Options options, Threads& threads) {
  std::vector<WordId> ids(words);
  std::iota(ids.begin(), ids.end(), 0);
  options.model = train::Model::kSkipGram;
  return train::random_model(std::move(ids), options, 0, threads).input;
}

double search_seconds_a_word(std::uint64_t words, const Options& options, Threads& threads) {
  const Matrix vectors = random_vectors(words, options.train, threads);
  const double start = cpu_seconds();
  measure::find_neighbours(vectors, options.measure.closest, threads);
  return (cpu_seconds() - start) / static_cast<double>(words);
}

double map_seconds_a_word(std::uint64_t words, const Options& options, Threads& threads) {
  if (words < 2) return 0;
  const Matrix vectors = random_vectors(std::min(words, kMostWordsToMap), options.train, threads);
  const auto few = static_cast<double>(vectors.rows());
  const double start = cpu_seconds();
  lay_out(vectors, options.map.perplexity, 0, threads);
  return (cpu_seconds() - start) / few * std::pow(static_cast<double>(words) / few, kMapGrowth);
}

}  // namespace

Speeds calibrate(const Workload& workload, const Options& options) {
  Threads threads(1);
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
  speeds.map_word = map_seconds_a_word(mapped_words(workload, options), options, threads);
  return speeds;
}

}  // namespace lexdrift::pipeline
