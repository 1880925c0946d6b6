#include "pipeline/planning/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "lexdrift/stats/null.hpp"
#include "lexdrift/train/course.hpp"
#include "lexdrift/train/round_plan.hpp"
#include "pipeline/samples/samples.hpp"
#include "pipeline/training/schedule.hpp"
#include "pipeline/training/side_by_side.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr double kProgramBytes = 20e6;
// To write a file, read it back and flush it.
constexpr double kDiskBytesPerSecond = 700e6;
// For one core to copy a worker's rows, and later to merge them.
constexpr double kMergedBytesPerSecond = 2e9;
// To gather a case of the null and to fit it.
constexpr double kSecondsPerCase = 1e-5;
// Counts, the sampler's tables and the like.
constexpr double kBytesPerWordOfTeam = 100;
constexpr double kBytesPerWordOfWorker = 16;
// Candidates, their exact cosines and the finished lists.
constexpr double kSearchBytesPerNeighbour = 56;

// The list of the text's stretches, and a control's deal of them.
constexpr double kBytesPerDocument = 50;
constexpr double kBytesPerDealtDocument = 16;
constexpr double kTokensPerStretch = 1000;
// A case's terms in the four nulls, and in double precision for the one that is being fitted.
constexpr double kBytesPerCase = 2000;

double real(std::uint64_t number) { return static_cast<double>(number); }

double row_bytes(const train::Options& options) {
  return real(round_up(options.dim, kLineFloats) * sizeof(float));
}

double stored_bytes(const train::Options& options, std::uint64_t words) {
  return real(words * (1 + options.positions()) * options.dim * sizeof(float));
}

// A noise word is shared by several centres, and by several steps.
double noise_draws_a_token(const train::Options& options) {
  return real(options.negative) / (options.model == train::Model::kStructured ? 32 : 7);
}

// The expected size of the rows that are touched in a share of an epoch.
double touched_bytes(const train::Course& course, double share) {
  const std::vector<double>& kept = course.sampler().kept();
  const double draws =
      noise_draws_a_token(course.options()) * std::reduce(kept.begin(), kept.end());
  double inputs = 0;
  double outputs = 0;
  for (std::size_t entry = 0; entry < kept.size(); ++entry) {
    inputs -= std::expm1(-share * kept[entry]);
    outputs -= std::expm1(-share * (kept[entry] + draws * course.sampler().noise_shares()[entry]));
  }
  return (inputs + outputs * real(course.options().positions())) * row_bytes(course.options());
}

// One model to train.
class Model {
 public:
  Model(const Text& text, const train::Options& options, train::Pace pace)
      : text_(&text), options_(&options), pace_(pace) {}

  std::uint64_t work() const {
    return std::reduce(text_->counts().begin(), text_->counts().end()) * pace_.epochs;
  }
  std::uint64_t words() const { return train::occurring_words(text_->counts()).size(); }

  Cost cost(Machine team, const Speeds& speeds) const {
    const train::Course course(*text_, *options_, pace_, 0);
    const std::vector<double>& kept = course.sampler().kept();
    Cost cost{stored_bytes(*options_, kept.size()) / kDiskBytesPerSecond / real(team.ranks),
              real(options_->model_bytes(kept.size())) +
                  real(text_->counts().size()) * kBytesPerWordOfTeam};
    if (course.lessons() == 0) return cost;
    const train::RoundPlan plan(course, team.ranks * team.threads);
    const double alone =
        std::reduce(kept.begin(), kept.end()) * real(pace_.epochs) * speeds.kept_token;
    if (plan.workers() * team.ranks == 1) return {cost.seconds + alone, cost.memory};

    double rounds = 0;
    std::uint64_t longest = 0;
    for (std::uint64_t lesson = 0; lesson < course.lessons(); ++rounds) {
      const std::uint64_t first = std::exchange(lesson, plan.end_of_round(lesson));
      longest = std::max(longest, lesson - first);
    }
    const double workers = real(plan.workers());
    const double here = std::ceil(workers / real(team.ranks));
    const double most = real(longest * pace_.epochs) / real(course.lessons()) / workers;
    cost.memory += here * (touched_bytes(course, most) + real(kept.size()) * kBytesPerWordOfWorker);
    const double share = real(pace_.epochs) / rounds;
    // In a long course the workers lose time by waiting for each other, in a short one by merging.
    const double merging = rounds * touched_bytes(course, share / workers) / kMergedBytesPerSecond;
    cost.seconds += std::max(alone / speed_of_group(plan.workers()), alone / workers + merging);
    // A rank sends its own changes to the rows' owners, and gets everyone's back.
    const double bytes =
        (touched_bytes(course, share * here / workers) + touched_bytes(course, share)) *
        (1 - 1 / real(team.ranks));
    cost.seconds += rounds * bytes * 8 / kNetworkBitsPerSecond;
    return cost;
  }

 private:
  const Text* text_;
  const train::Options* options_;
  train::Pace pace_;
};

Cost in_turn(const Cost& a, const Cost& b) {
  return {a.seconds + b.seconds, std::max(a.memory, b.memory), a.disk + b.disk};
}

Cost one_by_one(const std::vector<Model>& models, Machine team, const Speeds& speeds) {
  Cost cost;
  for (const Model& model : models) cost = in_turn(cost, model.cost(team, speeds));
  return cost;
}

// The models of each group that `schedule` makes, with its number of workers.
std::vector<std::pair<std::vector<Model>, std::size_t>> deal(const std::vector<Model>& models,
                                                             std::size_t workers,
                                                             std::size_t max_groups) {
  std::vector<std::uint64_t> work(models.size());
  std::ranges::transform(models, work.begin(), &Model::work);
  std::vector<std::pair<std::vector<Model>, std::size_t>> dealt;
  for (const Group& group : schedule(work, workers, max_groups)) {
    dealt.push_back({{}, group.workers.size()});
    for (const std::size_t job : group.jobs) dealt.back().first.push_back(models[job]);
  }
  return dealt;
}

// As train_side_by_side deals them.
Cost side_by_side(const std::vector<Model>& models, const train::Options& options, Machine machine,
                  const Speeds& speeds) {
  Cost cost;
  for (const auto& [theirs, ranks] : deal(models, machine.ranks, machine.ranks)) {
    std::uint64_t words = 0;
    for (const Model& model : theirs) words = std::max(words, model.words());
    const std::size_t at_once =
        ranks > 1 ? 1 : models_at_once(options.model_bytes(words), machine.threads);
    double memory = 0;
    for (const auto& [own, threads] : deal(theirs, machine.threads, at_once)) {
      const Cost team = one_by_one(own, {ranks, threads}, speeds);
      cost.seconds = std::max(cost.seconds, team.seconds);
      memory += team.memory;
    }
    cost.memory = std::max(cost.memory, memory);
  }
  return cost;
}

// With --equal-size the smallest slice stands for each.
const Workload::Part& trained_part(const Workload& workload, const Workload::Part& slice,
                                   const Options& options) {
  return options.equal_size
             ? *std::ranges::min_element(workload.slices, {}, &Workload::Part::tokens)
             : slice;
}

Cost slices_cost(const Workload& workload, const Options& options, Machine machine,
                 const Speeds& speeds, std::size_t times = 1) {
  const train::Pace pace = paces_of(workload, options.train).slice;
  std::vector<Model> models;
  double disk = 0;
  for (const Workload::Part& whole : workload.slices) {
    const Workload::Part& slice = trained_part(workload, whole, options);
    models.insert(models.end(), times, {*slice.text, options.train, pace});
    disk += stored_bytes(options.train, measured_words(slice, options));
  }
  Cost cost = options.train.regime == train::Regime::kChain
                  ? one_by_one(models, machine, speeds)
                  : side_by_side(models, options.train, machine, speeds);
  // Each rank keeps the model that the slices start from.
  if (workload.slices.size() > 1 && options.train.regime != train::Regime::kIndependent) {
    cost.memory += real(options.train.model_bytes(workload.whole.text->counts().size()));
  }
  cost.disk = disk;
  return cost;
}

double search_seconds(double words, const Speeds& speeds) {
  return words * speeds.search_word + words * words / 2 * speeds.search_pair;
}

// The vectors are held twice: as they are, and in half the bytes.
double search_bytes(double words, double neighbours, const train::Options& options) {
  return words * (1.5 * row_bytes(options) + neighbours * kSearchBytesPerNeighbour);
}

Cost measures_cost(const Workload& workload, const Options& options, Machine machine,
                   const Speeds& speeds) {
  const double workers = real(machine.ranks * machine.threads);
  const double closest = real(options.measure.closest);
  const double vocabulary = real(workload.whole.text->counts().size());
  Cost cost;
  for (const Workload::Part& slice : workload.slices) {
    const double words = real(measured_words(trained_part(workload, slice, options), options));
    cost.seconds += search_seconds(words, speeds) / workers;
    cost.memory = std::max(cost.memory, search_bytes(words, closest, options.train));
    // In the slice's own file and in lexdrift.h5, which has its counts and typicality too.
    cost.disk += 2 * words * (8 * closest + 16) + 12 * vocabulary;
  }
  // Where there are many slices, each thread measures one of its own.
  if (real(workload.slices.size()) > 4 * workers) cost.memory *= real(machine.threads);
  if (options.train.has_base(workload.slices.size())) {
    cost.memory += vocabulary * row_bytes(options.train);
  }
  cost.seconds += cost.disk / kDiskBytesPerSecond;
  return cost;
}

// To train and measure all slices so many times more. Their disk is that of the input vectors.
Cost samples_cost(const Workload& workload, const Options& options, Machine machine,
                  const Speeds& speeds, std::size_t times) {
  if (times == 0) return {};
  Cost cost = slices_cost(workload, options, machine, speeds, times);
  cost.seconds += real(times) * measures_cost(workload, options, machine, speeds).seconds;
  cost.memory += (real(workload.documents) + real(workload.whole.tokens) / kTokensPerStretch) *
                 (kBytesPerDocument + real(options.controls) * kBytesPerDealtDocument);
  cost.disk *= real(times) / real(1 + options.train.positions());
  return cost;
}

void add_controls(const Workload& workload, const Options& options, Machine machine,
                  const Speeds& speeds, Estimate& result) {
  std::uint64_t least_tokens = UINT64_MAX;
  std::uint64_t least_words = UINT64_MAX;
  for (const Workload::Part& slice : workload.slices) {
    least_tokens = std::min(least_tokens, slice.tokens);
    least_words = std::min(least_words, measured_words(slice, options));
  }
  const std::size_t slices = workload.slices.size();
  if (!why_no_controls(options, slices, least_tokens, least_words).empty()) return;
  Cost& cost = result.controls = samples_cost(workload, options, machine, speeds, options.controls);
  const double words = real(workload.whole.text->counts().size());
  const double cases = real(std::min(stats::kEnoughCases, options.controls * slices * least_words));
  cost.memory = std::max(cost.memory, 3 * words * row_bytes(options.train) + cases * kBytesPerCase);
  cost.seconds += cases * kSecondsPerCase;
  result.checkpoint_disk += cost.disk;
  // In the slices' own files and in lexdrift.h5.
  cost.disk = 2 * real(slices * (1 + 3 * options.controls) * sizeof(float)) * words;
}

Cost map_cost(const Workload& workload, const Options& options, Machine machine,
              const Speeds& speeds) {
  const double words = real(mapped_words(workload, options));
  const double neighbours = 3 * options.map.perplexity;
  const double search = search_seconds(words, speeds) / real(machine.ranks);
  // The descent needs less memory than the search that comes before it.
  return {(search + words * speeds.map_word) / real(machine.threads),
          search_bytes(words, neighbours, options.train)};
}

}  // namespace

Cost Estimate::total() const {
  Cost cost = in_turn(in_turn(base, slices), in_turn(measures, map));
  cost = in_turn(cost, in_turn(controls, replicates));
  cost.memory += kProgramBytes;
  return cost;
}

train::Paces paces_of(const Workload& workload, const train::Options& options) {
  std::vector<std::uint64_t> tokens(workload.slices.size());
  std::ranges::transform(workload.slices, tokens.begin(), &Workload::Part::tokens);
  return train::choose_paces(options, workload.whole.tokens, tokens);
}

std::uint64_t measured_words(const Workload::Part& slice, const Options& options) {
  const std::uint64_t least = std::max<std::uint64_t>(1, options.slice_min_count);
  return train::occurring_words(slice.text->counts(), least).size();
}

std::uint64_t mapped_words(const Workload& workload, const Options& options) {
  return std::min<std::uint64_t>(options.map.words, workload.whole.text->counts().size());
}

Estimate estimate(const Workload& workload, const Options& options, Machine machine,
                  const Speeds& speeds) {
  Estimate result{
      .slices = slices_cost(workload, options, machine, speeds),
      .replicates = samples_cost(workload, options, machine, speeds, options.replicates),
      .measures = measures_cost(workload, options, machine, speeds),
      .map = map_cost(workload, options, machine, speeds)};
  if (options.train.has_base(workload.slices.size())) {
    const Model base(*workload.whole.text, options.train, paces_of(workload, options.train).base);
    result.base = base.cost(machine, speeds);
    result.base.disk = stored_bytes(options.train, base.words());
  }
  // A checkpoint stays until the next one is whole, and every worker may have a model in hand.
  std::vector<double> sizes;
  sizes.reserve(workload.slices.size());
  for (const Workload::Part& slice : workload.slices) {
    sizes.push_back(
        stored_bytes(options.train, train::occurring_words(slice.text->counts()).size()));
  }
  std::ranges::sort(sizes, std::greater());
  const bool chain = options.train.regime == train::Regime::kChain;
  sizes.resize(chain ? 1 : machine.ranks * machine.threads);
  result.checkpoint_disk = std::max(result.base.disk, std::reduce(sizes.begin(), sizes.end()));
  add_controls(workload, options, machine, speeds, result);
  return result;
}

}  // namespace lexdrift::pipeline
