#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lexdrift::cli {

// A command that runs in one process, without MPI.
struct Command {
  std::string_view name;
  std::string_view summary;
  // Gets the arguments after the command's name, and answers --help itself.
  void (*run)(const std::vector<std::string>& arguments);
};

std::vector<Command> question_commands();

}  // namespace lexdrift::cli
