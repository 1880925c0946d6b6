#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/pipeline/job.hpp"
#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "lexdrift/train/align.hpp"
#include "lexdrift/train/weights.hpp"
#include "pipeline/inventory.hpp"
#include "pipeline/samples/sample_stage.hpp"
#include "pipeline/training/checks.hpp"
#include "pipeline/training/side_by_side.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;
using train::occurring_words;

train::Paces paces_of(const train::Options& options, const corpus::Cache& cache) {
  std::vector<std::uint64_t> tokens;
  for (const corpus::Slice& slice : cache.slices()) tokens.push_back(slice.tokens);
  return train::choose_paces(options, cache.tokens(), tokens);
}

// The regimes: which model each slice starts from, and in what order they are trained.
class TrainStage {
 public:
  explicit TrainStage(const Job& job)
      : job_(job),
        options_(job.options.train),
        cache_(job.folder.cache()),
        paces_(paces_of(options_, cache_)),
        samples_(job.options, cache_) {
    for (std::size_t slice = 0; slice < cache_.slices().size(); ++slice) {
      Task& task = tasks_.emplace_back(task_of(cache_.counts(slice), paces_.slice, path_of(slice)));
      if (samples_.equal_size()) task.tokens = samples_.tokens(slice) * paces_.slice.epochs;
    }
  }

  void run() {
    const SampleTraining more(job_, samples_, paces_.slice);
    const bool slices_finished = std::ranges::all_of(tasks_, &Task::finished);
    if (slices_finished && more.finished()) return;
    samples_.find_shared_words(job_);
    check_training(options_, samples_);
    if (options_.has_base(tasks_.size())) train_base();
    if (!slices_finished) train_in_regime();
    more.run(start_ ? &*start_ : nullptr);
  }

 private:
  using Finish = std::function<void(std::size_t slice, Training& training)>;

  void train_in_regime() {
    if (tasks_.size() == 1 || options_.regime == train::Regime::kBase) {
      train_slices(tasks_, [&](std::size_t slice, Training& training) { store(slice, training); });
    } else if (options_.regime == train::Regime::kChain) {
      train_chain();
    } else {
      train_independently();
    }
  }

  const std::string& name_of(std::size_t slice) const { return cache_.slices()[slice].name; }
  fs::path path_of(std::size_t slice) const { return job_.folder.slice_model(name_of(slice)); }

  Task task_of(std::span<const std::uint64_t> counts, train::Pace pace,
               const fs::path& path) const {
    return {std::reduce(counts.begin(), counts.end()) * pace.epochs,
            options_.model_bytes(occurring_words(counts).size()),
            job_.world.any(job_.world.leads() && fs::exists(path))};
  }

  void train_base() {
    const fs::path path = job_.folder.base_model();
    const Task task = task_of(cache_.counts(), paces_.base, path);
    train_side_by_side(job_, "training the base", {task},
                       [&](std::size_t /*task*/, const Team& team, Workshop& workshop) {
                         const corpus::CachedText text = cache_.whole_text();
                         const train::Course course(text, options_, paces_.base, options_.seed);
                         Training training(job_, team, workshop, "the base", path, course);
                         training.run(nullptr);
                         training.balance();
                         training.store();
                         start_ = std::move(training.model());
                       });
    if (task.finished) start_ = store::read_model(path);
  }

  // A slice's seed follows from its name, so that other slices can come and go.
  void train_slice(std::size_t slice, const Team& team, Workshop& workshop, const Finish& finish) {
    const std::unique_ptr<Text> text = samples_.trained_text(slice, team);
    const train::Course course(*text, options_, paces_.slice,
                               derive_seed(options_.seed, name_of(slice)));
    Training training(job_, team, workshop, "slice " + name_of(slice), path_of(slice), course);
    training.run(start_ ? &*start_ : nullptr);
    finish(slice, training);
  }

  void train_slices(const std::vector<Task>& tasks, const Finish& finish) {
    train_side_by_side(job_, "training", tasks,
                       [&](std::size_t slice, const Team& team, Workshop& workshop) {
                         train_slice(slice, team, workshop, finish);
                       });
  }

  // Balancing moves every word. It would show as change where slices share a start, so there the
  // start is balanced instead.
  void trim(std::size_t slice, Training& training) const {
    if (!options_.has_base(tasks_.size()) && (!start_ || slice == chain_order().front())) {
      training.balance();
    }
    train::keep_words(training.model(), samples_.measured_words(slice));
  }

  void store(std::size_t slice, Training& training) const {
    trim(slice, training);
    training.store();
  }

  std::vector<std::size_t> chain_order() const {
    return pipeline::chain_order(options_, tasks_.size());
  }

  // A word enters a link with its vectors from the last link that measured it. So the stored slices
  // are all the state that the chain has.
  void train_chain() {
    if (!start_) {
      Threads threads(job_.threads);
      start_ =
          train::random_model(occurring_words(cache_.counts()), options_, options_.seed, threads);
    }
    Task chain;
    for (const Task& link : tasks_) chain.tokens += link.finished ? 0 : link.tokens;
    const Finish finish = [&](std::size_t slice, Training& training) {
      store(slice, training);
      train::update_words(*start_, training.model());
    };
    train_side_by_side(job_, "training the chain", {chain},
                       [&](std::size_t /*task*/, const Team& team, Workshop& workshop) {
                         for (const std::size_t slice : chain_order()) {
                           if (tasks_[slice].finished) {
                             train::update_words(*start_, store::read_model(path_of(slice)));
                           } else {
                             train_slice(slice, team, workshop, finish);
                           }
                         }
                       });
  }

  // The other slices wait for the largest as checkpoints at the end of their courses.
  void train_independently() {
    const std::size_t largest = largest_slice(cache_);
    train_slices(tasks_, [&](std::size_t slice, Training& training) {
      slice == largest ? store(slice, training) : training.save_checkpoint();
    });
    std::vector<Task> others = tasks_;
    others[largest].finished = true;
    const Embeddings target = store::read_model_input(path_of(largest));
    train_slices(others, [&](std::size_t slice, Training& training) {
      trim(slice, training);
      train::rotate_onto(training.model(), target, training.team().threads);
      training.store();
    });
  }

  const Job& job_;
  const train::Options& options_;
  corpus::Cache cache_;
  train::Paces paces_;
  Samples samples_;
  std::vector<Task> tasks_;          // by slice
  std::optional<Embeddings> start_;  // what slices start from, unless it is random vectors
};

}  // namespace

void train_stage(const Job& job) {
  TrainStage(job).run();
  job.world.barrier();
  // A job that was killed just after it stored a model leaves that model's checkpoint behind.
  if (job.world.leads()) fs::remove_all(job.folder.checkpoints());
}

}  // namespace lexdrift::pipeline
