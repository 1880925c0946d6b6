#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <cstdio>
#include <iostream>
#include <new>
#include <optional>

#include "cli/command.hpp"
#include "cli/help.hpp"
#include "cli/job_commands.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/installation.hpp"
#include "lexdrift/base/spelling.hpp"
#include "lexdrift/base/stop.hpp"
#include "lexdrift/comm/session.hpp"
#include "lexdrift/kernels/instruction_set.hpp"

namespace lexdrift::cli {
namespace {

using Arguments = std::vector<std::string>;

bool asks_for_help(const std::string& word) { return word == "--help" || word == "-h"; }

// Only a job starts the session, since a question should not wait for MPI.
void run_command(const std::string& name, const Arguments& arguments,
                 std::optional<comm::Session>& session) {
  std::vector<std::string> names;
  for (const JobCommand& job : job_commands()) {
    names.emplace_back(job.name);
    if (job.name != name) continue;
    if (std::ranges::any_of(arguments, asks_for_help)) return fmt::print("{}", job_help(job));
    catch_stop_signals();
    return job.run(arguments, session.emplace());
  }
  for (const Command& question : question_commands()) {
    names.emplace_back(question.name);
    if (question.name == name) return question.run(arguments);
  }
  throw UsageError(fmt::format("unknown command '{}'; did you mean '{}'? See lexdrift --help", name,
                               nearest_name(name, names)));
}

void dispatch(const Arguments& words, std::optional<comm::Session>& session) {
  if (words.empty()) throw UsageError("a command is needed\n\n" + program_help());
  if (words[0] == "--version") {
    fmt::print("lexdrift {}\n", LEXDRIFT_VERSION);
  } else if (words[0] == "--data-dir") {
    fmt::print("{}\n", data_folder().string());
  } else if (words[0] == "help" && words.size() > 1) {
    run_command(words[1], {"--help"}, session);
  } else if (words[0] == "help" || asks_for_help(words[0])) {
    fmt::print("{}", program_help());
  } else {
    run_command(words[0], {words.begin() + 1, words.end()}, session);
  }
  if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw Error("cannot write all of the output; check the room on its disk");
  }
}

}  // namespace
}  // namespace lexdrift::cli

int main(int argc, char** argv) {
  std::optional<lexdrift::comm::Session> session;
  const auto fail = [&](const char* message, int status) {
    if (session) return session->fail(message, status);
    std::fprintf(stderr, "lexdrift: %s\n", message);
    return status;
  };
  try {
    lexdrift::kernels::choose_instruction_set();
    lexdrift::cli::dispatch({argv + 1, argv + argc}, session);
    return 0;
  } catch (const lexdrift::Error& error) {
    return fail(error.what(), error.exit_status());
  } catch (const boost::program_options::error& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; give the job more, raise --min-count or lower --dim", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
