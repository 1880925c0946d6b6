#include "pipeline/training/schedule.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lexdrift::pipeline {
namespace {

// The share of time that merging adds with each doubling of a group.
constexpr double kCostOfDoubling = 0.15;

double duration(const Group& group) {
  return static_cast<double>(group.work) / speed_of_group(group.workers.size());
}

double last_end(const std::vector<Group>& groups) {
  return duration(*std::ranges::max_element(groups, {}, duration));
}

// Each job, largest first, goes to the group that would end it soonest.
void deal_jobs(std::vector<Group>& groups, const std::vector<std::size_t>& jobs,
               std::span<const std::uint64_t> work) {
  for (Group& group : groups) group = {group.workers};
  for (const std::size_t job : jobs) {
    Group& group = *std::ranges::min_element(groups, {}, [&](const Group& candidate) {
      return duration({candidate.workers, {}, candidate.work + work[job]});
    });
    group.jobs.push_back(job);
    group.work += work[job];
  }
  std::erase_if(groups, [](const Group& group) { return group.jobs.empty(); });
}

// Each group gets one worker, and each further worker goes to the group that would end last.
void deal_workers(std::vector<Group>& groups, std::size_t workers) {
  for (Group& group : groups) group.workers = {0, 1};
  for (std::size_t dealt = groups.size(); dealt < workers; ++dealt) {
    ++std::ranges::max_element(groups, {}, duration)->workers.end;
  }
  std::uint64_t first = 0;
  for (Group& group : groups) {
    group.workers = {first, first + group.workers.size()};
    first = group.workers.end;
  }
}

}  // namespace

double speed_of_group(std::size_t workers) {
  const auto count = static_cast<double>(workers);
  return count / (1 + kCostOfDoubling * std::log2(count));
}

std::vector<Group> schedule(std::span<const std::uint64_t> work, std::size_t workers,
                            std::size_t max_groups) {
  std::vector<std::size_t> jobs(work.size());
  std::iota(jobs.begin(), jobs.end(), 0);
  std::ranges::stable_sort(jobs, std::greater(), [&](std::size_t job) { return work[job]; });
  std::vector<Group> best;
  // Every number of groups is tried up to 16, and then in steps of a sixteenth.
  for (std::size_t count = std::min({work.size(), workers, max_groups}); count > 0;
       count -= 1 + count / 16) {
    std::vector<Group> groups(count, Group{{0, 1}});
    // The second pass deals the jobs in the knowledge of the groups' sizes.
    for (int pass = 0; pass < 2; ++pass) {
      deal_jobs(groups, jobs, work);
      deal_workers(groups, workers);
      if (best.empty() || last_end(groups) < last_end(best)) best = groups;
    }
  }
  return best;
}

}  // namespace lexdrift::pipeline
