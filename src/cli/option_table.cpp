#include "cli/option_table.hpp"

namespace lexdrift::cli {
namespace {

using enum Affects;

constexpr std::uint64_t kMostEpochs = 100'000;
constexpr std::uint64_t kMostSamples = 100;
constexpr std::uint64_t kMostThreads = 4096;
constexpr std::uint64_t kMostRanks = 4096;
constexpr std::uint64_t kMostAssumedTokens = 1e13;
constexpr std::uint64_t kMostAssumedWords = 50e6;
constexpr double kLeastRate = 1e-9;
constexpr double kMostRate = 100;

OptionGroup training_options(train::Options& o) {
  using train::ChainOrder;
  using train::ChainStart;
  using train::Model;
  using train::Regime;
  return {
      "Training",
      {{"model", kModels,
        choice(o.model, {{"skipgram", Model::kSkipGram}, {"structured", Model::kStructured}}),
        "structured has an output vector for each position"},
       {"regime", kModels,
        choice(o.regime, {{"base", Regime::kBase},
                          {"chain", Regime::kChain},
                          {"independent", Regime::kIndependent}}),
        "each slice starts from a model of all text, from the slice before it, or from scratch"},
       {"chain-order", kSlices,
        choice(o.chain_order, {{"newest-first", ChainOrder::kNewestFirst},
                               {"oldest-first", ChainOrder::kOldestFirst}}),
        "the direction of a chain"},
       {"chain-start", kModels,
        choice(o.chain_start, {{"base", ChainStart::kBase}, {"scratch", ChainStart::kScratch}}),
        "what a chain's first slice starts from"},
       {"dim", kModels, integer(o.dim, 1, train::kMaxDim), "dimensions of a vector"},
       {"window", kModels, integer(o.window, 1, train::kMaxWindow), "context words on each side"},
       {"negative", kModels, integer(o.negative, 1, train::kMaxNegative),
        "noise words for each context word"},
       {"sample", kModels, real(o.sample, 0, 1),
        "thin out words with more than this share of the text; 0 keeps all"},
       {"alpha", kModels, real(o.alpha, kLeastRate, kMostRate), "learning rate at the start"},
       {"epochs", kModels, integer(o.epochs, 1, kMostEpochs), "passes over the text"},
       {"slice-alpha", kSlices, real(o.slice_alpha, kLeastRate, kMostRate),
        "learning rate of a slice that starts from a trained model"},
       {"slice-epochs", kSlices, integer(o.slice_epochs, 0, kMostEpochs),
        "passes over such a slice"},
       {"seed", kModels, integer(o.seed, 0, kNoLimit), "of all random choices"}}};
}

OptionGroup measuring_options(pipeline::Options& o) {
  return {"Measures",
          {{"slice-min-count", kSlices, integer(o.slice_min_count, 0, kNoLimit),
            "least count in a slice for a word to be stored and measured there"},
           {"closest", kMeasures, integer(o.measure.closest, 1, measure::kMaxClosest),
            "the neighbours that CCS averages"},
           {"map-words", kMap, integer(o.map.words, 0, map::kMaxWords),
            "the most frequent words, which the map shows; 0 makes no map"},
           {"perplexity", kMap, real(o.map.perplexity, map::kLeastPerplexity, map::kMaxPerplexity),
            "of the map's t-SNE"}}};
}

OptionGroup chance_options(pipeline::Options& o) {
  return {"Change or noise",
          {{"controls", kNothing, integer(o.controls, 0, kMostSamples),
            "times that the documents are dealt at random into slices, to learn what chance gives"},
           {"replicates", kNothing, integer(o.replicates, 0, kMostSamples),
            "times that each slice is resampled and trained again, for intervals"},
           {"equal-size", kSlices, flag(o.equal_size),
            "sample every slice down to the smallest, and measure the words that all share"}}};
}

OptionGroup job_options(pipeline::Options& o) {
  return {"The job",
          {{"out", kThisJob, path("DIR", o.out), "the run's folder, which gets lexdrift.h5"},
           {"threads", kThisJob, integer(o.threads, 0, kMostThreads),
            "for each rank; 0 takes the cores that the rank may use"},
           {"checkpoint-every", kNothing, real(o.checkpoint_every, 0, 1e9),
            "seconds between checkpoints; SIGUSR1 and SIGTERM make one too, and stop the job"},
           {"memory", kThisJob, bytes(o.memory),
            "what the job may use on each host, as 64G; by default what the system or Slurm gives"},
           {"add-slices", kThisJob, flag(o.add_slices),
            "train the new files of --input as new slices, on the stored vocabulary and base"},
           {"overwrite", kThisJob, flag(o.overwrite),
            "discard trained models where the options or the input have changed"},
           {"lock", kThisJob, flag(o.lock), "for a file system that has no locks"}}};
}

OptionGroup plan_options(pipeline::PlanOptions& o) {
  return {"What to plan for",
          {{"ranks", kThisJob, integer(o.ranks, 0, kMostRanks),
            "each on its own node, with --threads; 0 takes those of this job"},
           {"assume-tokens", kThisJob, integers(o.tokens, 1000, kMostAssumedTokens),
            "plan for a corpus that is not at hand, with slices of these sizes, as 9e9,80e6"},
           {"assume-words", kThisJob, integer(o.words, 0, kMostAssumedWords),
            "the vocabulary of that corpus"}}};
}

}  // namespace

std::vector<OptionGroup> option_table(pipeline::Options& options) {
  std::vector<OptionGroup> groups = corpus_option_table(options.corpus);
  groups.push_back(training_options(options.train));
  groups.push_back(measuring_options(options));
  groups.push_back(chance_options(options));
  groups.push_back(job_options(options));
  if (options.planning) groups.push_back(plan_options(options.plan));
  return groups;
}

}  // namespace lexdrift::cli
