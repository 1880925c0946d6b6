#include "pipeline/planning/memory.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>

#include "support/shared_folder.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

void write(const fs::path& path, const char* content) {
  fs::create_directories(path.parent_path());
  std::ofstream(path) << content;
}

TEST(MemoryOfHost, IsTheLeastOfAllLimits) {
  const testing::SharedFolder folder;
  const fs::path& root = folder.path();
  unsetenv("SLURM_MEM_PER_NODE");
  write(root / "proc/meminfo", "MemTotal:  8000000 kB\nMemFree: 5 kB\n");
  EXPECT_EQ(memory_of_host(root), 8'192'000'000);

  write(root / "proc/self/cgroup", "0::/slurm/job_7/step_0\n");
  write(root / "sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n");
  write(root / "sys/fs/cgroup/slurm/job_7/memory.max", "5000000000\n");
  EXPECT_EQ(memory_of_host(root), 5'000'000'000);

  write(root / "proc/self/cgroup", "5:cpuset:/other\n4:memory:/job_8\n");
  write(root / "sys/fs/cgroup/memory/job_8/memory.limit_in_bytes", "3000000000\n");
  EXPECT_EQ(memory_of_host(root), 3'000'000'000);

  setenv("SLURM_MEM_PER_NODE", "0", 1);
  EXPECT_EQ(memory_of_host(root), 3'000'000'000);
  setenv("SLURM_MEM_PER_NODE", "1024", 1);
  EXPECT_EQ(memory_of_host(root), 1 << 30);
  unsetenv("SLURM_MEM_PER_NODE");
}

}  // namespace
}  // namespace lexdrift::pipeline
