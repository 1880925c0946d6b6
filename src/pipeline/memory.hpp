#pragma once

#include <cstdint>
#include <filesystem>

namespace lexdrift::pipeline {

// The bytes that this job's ranks on this host may use together: the least of the host's memory,
// the limits of its control groups and what Slurm granted. `root` stands for "/" in tests.
std::uint64_t memory_of_host(const std::filesystem::path& root = "/");

}  // namespace lexdrift::pipeline
