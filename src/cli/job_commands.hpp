#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/comm/session.hpp"

namespace lexdrift::cli {

// A command that runs on any number of ranks.
struct JobCommand {
  std::string_view name;
  std::string_view summary;
  void (*run)(const std::vector<std::string>& arguments, const comm::Session& session);
};

std::span<const JobCommand> job_commands();

}  // namespace lexdrift::cli
