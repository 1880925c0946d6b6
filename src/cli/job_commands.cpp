#include "cli/job_commands.hpp"

#include <fmt/core.h>

#include <array>

#include "cli/job_arguments.hpp"
#include "lexdrift/pipeline/plan.hpp"
#include "lexdrift/pipeline/together.hpp"

namespace lexdrift::cli {

void JobCommand::run(const std::vector<std::string>& arguments,
                     const comm::Session& session) const {
  pipeline::Options options;
  pipeline::together(session.world(), [&] { options = read_job_arguments(arguments, !last); });
  if (last) return pipeline::run_job(options, *last, session.world(), session.cores());
  fmt::print("{}", pipeline::plan_job(options, session.world(), session.cores()));
}

std::span<const JobCommand> job_commands() {
  using enum pipeline::Stage;
  static constexpr std::array<JobCommand, 6> kCommands{{
      {"run", "prepare, train, measure and map; finished work is not repeated", kMap},
      {"prepare", "read and slice the corpus, then stop", kPrepare},
      {"train", "go as far as the vectors", kTrain},
      {"measure", "go as far as the measures", kMeasure},
      {"map", "go as far as the map, which is the last stage", kMap},
      {"plan", "show a run's slices, time, memory and disk, and how to queue it", std::nullopt},
  }};
  return kCommands;
}

}  // namespace lexdrift::cli
