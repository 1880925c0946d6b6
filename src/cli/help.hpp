#pragma once

#include <string>

#include "cli/job_commands.hpp"
#include "cli/option_table.hpp"

namespace lexdrift::cli {

// An option with its help and its default, wrapped.
std::string option_entry(const Option& option);

// All commands, a line each.
std::string program_help();

// A job's options with their defaults, and examples.
std::string job_help(const JobCommand& command);

}  // namespace lexdrift::cli
