#include "cli/job_commands.hpp"

#include <array>

#include "cli/job_arguments.hpp"
#include "lexdrift/pipeline/run.hpp"
#include "lexdrift/pipeline/together.hpp"

namespace lexdrift::cli {
namespace {

using pipeline::Stage;

template <Stage kLast>
void run_until(const std::vector<std::string>& arguments, const comm::Session& session) {
  pipeline::Options options;
  pipeline::together(session.world(), [&] { options = read_job_arguments(arguments); });
  pipeline::run_job(options, kLast, session.world(), session.cores());
}

constexpr std::array kCommands{
    JobCommand{"run", "prepare, train, measure and map; finished work is not repeated",
               run_until<Stage::kMap>},
    JobCommand{"prepare", "read and slice the corpus, then stop", run_until<Stage::kPrepare>},
    JobCommand{"train", "go as far as the vectors", run_until<Stage::kTrain>},
    JobCommand{"measure", "go as far as the measures", run_until<Stage::kMeasure>},
};

}  // namespace

std::span<const JobCommand> job_commands() { return kCommands; }

}  // namespace lexdrift::cli
