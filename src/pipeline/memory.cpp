#include "pipeline/memory.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();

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

}  // namespace lexdrift::pipeline
