#include "pipeline/training/side_by_side.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "lexdrift/base/error.hpp"
#include "pipeline/training/schedule.hpp"

namespace lexdrift::pipeline {
namespace {

// A fixed figure rather than the free memory, on which results must not depend.
constexpr std::uint64_t kModelBytesPerThread = std::uint64_t{512} << 20;

std::uint64_t tokens_left(const std::vector<Task>& tasks, const std::vector<std::size_t>& chosen) {
  std::uint64_t tokens = 0;
  for (const std::size_t task : chosen) tokens += tasks[task].finished ? 0 : tasks[task].tokens;
  return tokens;
}

// The groups' jobs are numbers of tasks.
std::vector<Group> deal(const std::vector<Task>& tasks, const std::vector<std::size_t>& chosen,
                        std::size_t workers, std::size_t max_groups) {
  std::vector<std::uint64_t> work;
  work.reserve(chosen.size());
  for (const std::size_t task : chosen) work.push_back(tasks[task].tokens);
  std::vector<Group> groups = schedule(work, workers, max_groups);
  for (Group& group : groups) {
    for (std::size_t& job : group.jobs) job = chosen[job];
  }
  return groups;
}

}  // namespace

std::size_t models_at_once(std::uint64_t model_bytes, std::size_t threads) {
  return std::clamp<std::uint64_t>(threads * kModelBytesPerThread / (model_bytes + 1), 1, threads);
}

void train_side_by_side(const Job& job, const std::string& label, const std::vector<Task>& tasks,
                        const std::function<void(std::size_t, const Team&, Workshop&)>& train) {
  std::vector<std::size_t> all(tasks.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<Group> groups = deal(tasks, all, job.world.size(), job.world.size());
  const Group& mine = *std::ranges::find_if(
      groups, [&](const Group& group) { return job.world.rank() < group.workers.end; });
  const comm::Communicator ranks = job.world.split(mine.workers.begin);

  std::uint64_t largest = 0;
  for (const std::size_t task : mine.jobs) largest = std::max(largest, tasks[task].model_bytes);
  const std::vector<Group> teams = deal(
      tasks, mine.jobs, job.threads, ranks.size() > 1 ? 1 : models_at_once(largest, job.threads));

  // The groups are about equally loaded, so rank 0's progress stands for all.
  const std::uint64_t total = tokens_left(tasks, all);
  const std::uint64_t own = std::max<std::uint64_t>(1, tokens_left(tasks, mine.jobs));
  Progress progress(job.log, label, "words", total);
  Workshop workshop{progress, static_cast<double>(total) / static_cast<double>(own)};
  std::atomic<bool> stopped = false;
  Threads(teams.size()).run([&](std::size_t index) {
    try {
      Threads threads(teams[index].workers.size());
      for (const std::size_t task : teams[index].jobs) {
        if (!tasks[task].finished) train(task, {ranks, threads}, workshop);
      }
    } catch (const Stopped&) {
      stopped = true;
    } catch (...) {
      workshop.failed = true;
      throw;
    }
  });
  if (groups.size() > 1) job.world.idle_barrier();
  if (job.world.any(stopped)) throw Stopped();
}

}  // namespace lexdrift::pipeline
