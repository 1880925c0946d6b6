#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/comm/session.hpp"
#include "lexdrift/pipeline/run.hpp"

namespace lexdrift::cli {

// A command that runs on any number of ranks.
struct JobCommand {
  std::string_view name;
  std::string_view summary;
  std::optional<pipeline::Stage> last;  // none for `plan`

  void run(const std::vector<std::string>& arguments, const comm::Session& session) const;
};

std::span<const JobCommand> job_commands();

}  // namespace lexdrift::cli
