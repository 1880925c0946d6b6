#include "pipeline/planning/memory.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>

#include "lexdrift/base/error.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/planning/estimate.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
constexpr std::uint64_t kTimesOver = 4;
constexpr std::uint64_t kSmallModelBytes = 50e6;

// All of it, not what is free now, so that the same command gets the same answer.
std::uint64_t installed(const fs::path& root) {
  std::ifstream table(root / "proc/meminfo");
  std::string name;
  std::uint64_t kibibytes = 0;
  return table >> name >> kibibytes && name == "MemTotal:" ? kibibytes << 10 : kUnlimited;
}

// Any group above this process's own may hold the limit. "max" reads as no number.
std::uint64_t least_limit(const fs::path& mount, fs::path group, const char* file) {
  std::uint64_t least = kUnlimited;
  for (;; group = group.parent_path()) {
    std::uint64_t limit = 0;
    if (std::ifstream(mount / group / file) >> limit) least = std::min(least, limit);
    if (group.empty()) return least;
  }
}

// Each line is "number:controllers:/path", and version 2 names no controllers.
std::uint64_t limit_of_control_groups(const fs::path& root) {
  const fs::path mount = root / "sys/fs/cgroup";
  std::uint64_t least = kUnlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const fs::path group = fs::path(line.substr(line.find(":/") + 1)).relative_path();
    if (line.starts_with("0::")) {
      least = std::min(least, least_limit(mount, group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least = std::min(least, least_limit(mount / "memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

// Some clusters enforce it without control groups. --mem=0 means the whole node.
std::uint64_t granted_by_slurm() {
  const char* text = std::getenv("SLURM_MEM_PER_NODE");
  const std::uint64_t mebibytes = text == nullptr ? 0 : std::strtoull(text, nullptr, 10);
  return mebibytes == 0 ? kUnlimited : mebibytes << 20;
}

}  // namespace

std::uint64_t memory_of_host(const fs::path& root) {
  return std::min({installed(root), limit_of_control_groups(root), granted_by_slurm()});
}

void check_memory(const Job& job) {
  const Options& options = job.options;
  const std::size_t ranks_here = job.world.on_this_host().size();
  together(job.world, [&] {
    const std::uint64_t room = options.memory != 0 ? options.memory : memory_of_host();
    const corpus::Cache cache(job.folder.cache());
    const auto trained = [&](const corpus::Slice& slice) {
      return fs::exists(job.folder.slice_model(slice.name));
    };
    if (std::ranges::all_of(cache.slices(), trained)) return;
    // Most runs fit many times over, and should not wait for an estimate.
    const std::uint64_t model = options.train.model_bytes(cache.words());
    if (kTimesOver * ranks_here * (job.threads + 1) * std::max(model, kSmallModelBytes) < room)
      return;
    const double rank =
        estimate(workload_of(cache), options, {job.world.size(), job.threads}).total().memory;
    const double host = rank * static_cast<double>(ranks_here);
    if (host <= static_cast<double>(room)) return;
    throw Error(fmt::format(
        "this run needs about {} of memory on a host{}, and has {}; a model of its {} words is {}. "
        "Raise --min-count, lower --dim or --threads, {}or get more memory and say so with "
        "--memory. lexdrift plan gives the figures",
        format_bytes(host),
        ranks_here == 1 ? ""
                        : fmt::format(" ({} for each of {} ranks)", format_bytes(rank), ranks_here),
        format_bytes(static_cast<double>(room)), cache.words(),
        format_bytes(static_cast<double>(model)),
        ranks_here == 1 ? "" : "start one rank on each host, "));
  });
}

}  // namespace lexdrift::pipeline
