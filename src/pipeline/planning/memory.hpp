#pragma once

#include <cstdint>
#include <filesystem>

#include "lexdrift/pipeline/job.hpp"

namespace lexdrift::pipeline {

// Throws an Error if the stages after `prepare` cannot fit on some host. Collective.
void check_memory(const Job& job);

// The bytes that this job's ranks on this host may use together: the least of the host's memory,
// the limits of its control groups and what Slurm granted. `root` stands for "/" in tests.
std::uint64_t memory_of_host(const std::filesystem::path& root = "/");

}  // namespace lexdrift::pipeline
