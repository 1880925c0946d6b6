#include "pipeline/folder/trial.hpp"

#include <system_error>

#include "lexdrift/base/files.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/planning/memory.hpp"
#include "pipeline/prepare_stage.hpp"
#include "pipeline/samples/samples.hpp"
#include "pipeline/training/checks.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

store::Folder folder_of_trial(const Job& job) {
  return store::Folder(partial_name(job.folder.root() / "trial"));
}

}  // namespace

Trial::Trial(const Job& job) : job_(job) {
  // That of a killed job was made with unknown options.
  on_leader(job.world, [&] { fs::remove_all(folder_of_trial(job).root()); });
}

Trial::~Trial() {
  std::error_code ignored;
  if (job_.world.leads()) fs::remove_all(folder_of_trial(job_).root(), ignored);
}

void Trial::run(Affects level) const {
  // Without the run's id it has none of the run's models, as the job will not.
  const store::Folder folder =
      level == Affects::kText ? folder_of_trial(job_) : store::Folder(job_.folder.root());
  prepare_stage({job_.options, job_.world, job_.threads, folder, job_.log});
  Log unheard(stderr, false);
  const Job trial{job_.options, job_.world, job_.threads, folder, unheard};
  check_slices(trial);
  if (level > Affects::kSlices) return;
  check_memory(trial);
  const corpus::Cache cache(folder.cache());
  Samples samples(job_.options, cache);
  samples.find_shared_words(trial);
  check_training(job_.options.train, samples);
}

void Trial::hand_over_cache() const {
  on_leader(job_.world, [&] {
    const fs::path cache = folder_of_trial(job_).cache();
    if (!fs::exists(cache)) return;
    fs::rename(cache, job_.folder.cache());
    sync_to_disk(job_.folder.root());
  });
}

}  // namespace lexdrift::pipeline
