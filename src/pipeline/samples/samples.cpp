#include "pipeline/samples/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/train/sampler.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr double kLeastDocumentsPerSlice = 5;
// Below these a dealt slice could lack the words for a list of neighbours.
constexpr std::uint64_t kLeastControlTokens = 5000;
constexpr std::size_t kLeastControlWords = 100;

// Dealing evens out a word's counts, while real words come and go. So each slice of a control makes
// some words rarer. They are few and not frequent, or their loss would change the others' contexts.
constexpr float kShareOfWordsThinned = 0.1F;
constexpr double kMostFrequencyThinned = 5e-4;
constexpr float kMostLogThinning = 4;

stats::Documents in_blocks(const stats::Documents& documents) {
  stats::Documents blocks;
  for (const Range& document : documents) {
    for (std::uint64_t i = document.begin; i < document.end; ++i) blocks.push_back({i, i + 1});
  }
  return blocks;
}

std::vector<Sample> all_samples(Sample::Kind kind, std::size_t count,
                                const std::vector<std::size_t>& slices) {
  std::vector<Sample> samples;
  for (std::size_t number = 1; number <= count; ++number) {
    for (const std::size_t slice : slices) samples.push_back({kind, number, slice});
  }
  return samples;
}

}  // namespace

std::string Sample::set() const {
  return kind == kControl ? fmt::format("control-{}", number) : replicate_name(number);
}

void check_sample_options(const Options& options) {
  if (options.replicates == 1) {
    throw UsageError("one replicate gives no interval; take --replicates 10, or at least 2");
  }
  if (options.replicates != 0 && options.train.regime == train::Regime::kChain) {
    throw UsageError("--replicates needs --regime base or independent");
  }
}

std::string why_no_controls(const Options& options, std::size_t slices, std::uint64_t least_tokens,
                            std::size_t least_words) {
  if (slices < 2) return "controls need two slices or more";
  if (options.train.regime != train::Regime::kBase) return "controls need --regime base";
  if (options.controls == 0) return "--controls is 0";
  if (options.train.slice_epochs == 0) return "--slice-epochs is 0";
  const std::size_t words = std::max(kLeastControlWords, 2 * options.measure.closest);
  if (least_tokens >= kLeastControlTokens && least_words >= words) return "";
  return fmt::format("controls need {} tokens and {} measured words in every slice",
                     kLeastControlTokens, words);
}

Samples::Samples(const Options& options, const corpus::Cache& cache)
    : options_(options), cache_(cache) {
  std::size_t least_words = cache.words();
  for (std::size_t slice = 0; slice < cache.slices().size(); ++slice) {
    if (cache.slices()[slice].added) continue;
    dealt_.push_back(slice);
    least_tokens_ = std::min(least_tokens_, cache.slices()[slice].tokens);
    least_words =
        std::min(least_words, train::occurring_words(cache.counts(slice), least_count()).size());
  }
  std::ranges::sort(dealt_, {}, [&](std::size_t slice) { return name_of(slice); });
  why_no_controls_ = pipeline::why_no_controls(options, dealt_.size(), least_tokens_, least_words);
}

std::uint64_t Samples::tokens(std::size_t slice) const {
  return equal_size() ? least_tokens_ : cache_.slices()[slice].tokens;
}

std::vector<Sample> Samples::controls() const {
  return all_samples(Sample::kControl, why_no_controls_.empty() ? options_.controls : 0, dealt_);
}

std::vector<Sample> Samples::replicates() const {
  std::vector<std::size_t> slices(cache_.slices().size());
  std::iota(slices.begin(), slices.end(), 0);
  return all_samples(Sample::kReplicate, options_.replicates, slices);
}

const Samples::Piles& Samples::piles() const {
  std::call_once(piled_, [&] {
    piles_.all = cache_.stretches();
    stats::Documents pool;
    std::vector<std::uint64_t> sizes;
    for (const std::size_t slice : dealt_) {
      const stats::Documents& documents = piles_.all.documents[slice];
      pool.insert(pool.end(), documents.begin(), documents.end());
      sizes.push_back(tokens(slice));
    }
    piles_.blocks = stats::effective_number(pool, piles_.all.tokens) <
                    kLeastDocumentsPerSlice * static_cast<double>(dealt_.size());
    if (piles_.blocks) {
      pool = in_blocks(pool);
      for (stats::Documents& documents : piles_.all.documents) documents = in_blocks(documents);
    }
    for (std::size_t number = 1; why_no_controls_.empty() && number <= options_.controls;
         ++number) {
      const std::uint64_t seed = derive_seed(derive_seed(options_.train.seed, "deal"), number);
      piles_.controls.push_back(stats::deal(pool, piles_.all.tokens, sizes, seed));
    }
  });
  return piles_;
}

std::uint64_t Samples::seed_of(const std::string& purpose, std::size_t slice) const {
  return derive_seed(derive_seed(options_.train.seed, purpose), name_of(slice));
}

stats::Documents Samples::documents_of(std::size_t slice) const {
  const corpus::Stretches& all = piles().all;
  if (!equal_size()) return all.documents[slice];
  return stats::deal(all.documents[slice], all.tokens, {&least_tokens_, 1},
                     seed_of("equal size", slice))[0];
}

Thinning Samples::thinning_of(const Sample& sample) const {
  Thinning thinning{std::vector<float>(cache_.words(), 1),
                    seed_of("thinning of " + sample.set(), sample.slice)};
  Random random(thinning.seed);
  for (WordId word = 0; word < cache_.words(); ++word) {
    const double frequency =
        static_cast<double>(cache_.counts()[word]) / static_cast<double>(cache_.tokens());
    if (random.uniform() >= kShareOfWordsThinned || frequency > kMostFrequencyThinned) continue;
    // A word that was no longer measured would be missed as a neighbour, and so move others' CCS.
    const double least = 2 * static_cast<double>(least_count()) /
                         (frequency * static_cast<double>(tokens(sample.slice)));
    const double share = std::exp(-kMostLogThinning * random.uniform());
    thinning.kept[word] = static_cast<float>(std::min(1.0, std::max(share, least)));
  }
  return thinning;
}

SampleText Samples::text(std::size_t slice, const Team& team) const {
  return {cache_, piles().all, documents_of(slice), {}, team};
}

SampleText Samples::text(const Sample& sample, const Team& team) const {
  const corpus::Stretches& all = piles().all;
  if (sample.kind == Sample::kControl) {
    const auto hand = std::ranges::find(dealt_, sample.slice) - dealt_.begin();
    return {cache_, all, piles().controls[sample.number - 1][static_cast<std::size_t>(hand)],
            thinning_of(sample), team};
  }
  const std::uint64_t seed = seed_of("documents of " + sample.set(), sample.slice);
  stats::Documents documents = documents_of(sample.slice);
  // A slice of one document would give the same text every time.
  if (stats::effective_number(documents, all.tokens) < kLeastDocumentsPerSlice) {
    documents = in_blocks(documents);
  }
  return {cache_, all, stats::resample(documents, all.tokens, seed), {}, team};
}

std::unique_ptr<Text> Samples::trained_text(std::size_t slice, const Team& team) const {
  if (equal_size()) return std::make_unique<SampleText>(text(slice, team));
  return std::make_unique<corpus::CachedText>(cache_.text(slice));
}

void Samples::find_shared_words(const Job& job) {
  if (!equal_size()) return;
  Threads threads(job.threads);
  std::vector<std::uint64_t> least(cache_.words(), UINT64_MAX);
  for (const std::size_t slice : dealt_) {
    const SampleText sample = text(slice, {job.world, threads});
    std::ranges::transform(least, sample.counts(), least.begin(), std::ranges::min);
  }
  shared_words_ = train::occurring_words(least, least_count());
  on_leader(job.world, [&] {
    if (shared_words_.size() > options_.measure.closest) return;
    throw Error(fmt::format(
        "with --equal-size, {} words occur {} times in the {} tokens of every slice, too few for "
        "{} "
        "neighbours; join thin slices with --period or --merge, or lower --slice-min-count",
        shared_words_.size(), least_count(), least_tokens_, options_.measure.closest));
  });
  job.log.say(
      fmt::format("--equal-size: each slice is a sample of {} tokens, and they share {} words",
                  format_count(static_cast<double>(least_tokens_)), shared_words_.size()));
}

std::vector<WordId> Samples::measured_words(std::size_t slice) const {
  return equal_size() ? shared_words_ : train::occurring_words(cache_.counts(slice), least_count());
}

// A sample finds its words as a slice does, since much of the noise in CCS comes from which
// neighbours reach the least count.
std::vector<WordId> Samples::measured_words(const Text& text) const {
  if (!equal_size()) return train::occurring_words(text.counts(), least_count());
  std::vector<WordId> words = shared_words_;
  std::erase_if(words, [&](WordId word) { return text.counts()[word] == 0; });
  return words;
}

}  // namespace lexdrift::pipeline
