#pragma once

#include <string>

#include "cli/job_commands.hpp"

namespace lexdrift::cli {

// All commands, a line each.
std::string program_help();

// A job's options with their defaults, and examples.
std::string job_help(const JobCommand& command);

}  // namespace lexdrift::cli
