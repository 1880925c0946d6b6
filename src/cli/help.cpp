#include "cli/help.hpp"

#include <fmt/format.h>

#include <sstream>
#include <string_view>

#include "cli/command.hpp"
#include "cli/option_table.hpp"

namespace lexdrift::cli {
namespace {

constexpr std::size_t kWidth = 80;
constexpr std::size_t kCommandColumn = 17;
constexpr std::size_t kOptionColumn = 28;

constexpr std::string_view kProgramExamples = R"(
Examples:
  lexdrift run --input speeches --slice-by file --period 10 --out decades
  lexdrift series decades freedom liberty
  lexdrift rank decades --by dynamism --top 20

lexdrift COMMAND --help gives a command's options.
Exit status: 0 done, 2 wrong usage, 1 any other failure, 75 stopped at a
checkpoint.
)";

constexpr std::string_view kJobExamples = R"(
Examples:
  Plain text with the year in each file's name, by decade:
    lexdrift {0} --input speeches --slice-by file --period 10 --out decades
  Lemmas of a vertical file, by an attribute of its documents:
    lexdrift {0} --input news.vert --columns word,lemma,pos \
        --slice-by genre --out genres
  A study in an INI file, on four ranks, with one option changed:
    mpirun -n 4 --bind-to none lexdrift {0} study.ini --dim 300
  A run that was stopped, with its stored options:
    lexdrift {0} --out decades
)";

// The term, and beside it the text, wrapped and indented to `column`.
std::string entry(std::string_view term, std::string_view text, std::size_t column) {
  std::string lines;
  std::string line = fmt::format("  {:{}}", term, column - 3);
  std::istringstream words{std::string(text)};
  bool overlong = line.size() >= column;
  for (std::string word; words >> word; overlong = false) {
    if (overlong || line.size() + 1 + word.size() > kWidth) {
      lines += line + '\n';
      line.assign(column - 1, ' ');
    }
    line += ' ' + word;
  }
  return lines + line + '\n';
}

}  // namespace

std::string option_entry(const Option& option) {
  const Value& value = option.value;
  const Strings defaults = value.get();
  if (value.kind == Value::kFlag) {
    return entry((defaults[0] == "true" ? "--no-" : "--") + option.name, option.help,
                 kOptionColumn);
  }
  const bool several = value.repeats() && value.placeholder.find(',') == std::string::npos;
  return entry(fmt::format("--{} {}{}", option.name, value.placeholder, several ? "..." : ""),
               defaults.empty() ? std::string(option.help)
                                : fmt::format("{} [{}]", option.help, fmt::join(defaults, ", ")),
               kOptionColumn);
}

std::string program_help() {
  std::string help =
      "lexdrift cuts a corpus by year or domain, trains comparable word embeddings for\n"
      "each slice, and measures how words differ between them.\n\n"
      "Usage: lexdrift COMMAND [ARGUMENTS]\n\n"
      "Jobs, which run alone, under mpirun or under srun:\n";
  for (const JobCommand& job : job_commands()) help += entry(job.name, job.summary, kCommandColumn);
  help += "\nQuestions to a finished run:\n";
  for (const Command& question : question_commands()) {
    help += entry(question.name, question.summary, kCommandColumn);
  }
  help += "\nOptions:\n" + entry("--version", "print the version", kCommandColumn) +
          entry("--data-dir", "print the folder with the studies' configs and the Slurm scripts",
                kCommandColumn);
  return help.append(kProgramExamples);
}

std::string job_help(const JobCommand& command) {
  std::string help = fmt::format(
      "lexdrift {0}: {1}\n\n"
      "Usage: lexdrift {0} [CONFIG.ini] [OPTIONS]\n\n"
      "Every option is also a key of the INI file, as in 'dim = 300'; the command line\n"
      "wins. Without --input, a job goes on with the options stored in --out.\n"
      "Defaults are in brackets, and --no-FLAG turns a flag off.\n",
      command.name, command.summary);
  pipeline::Options defaults{.planning = !command.last};
  for (const OptionGroup& group : option_table(defaults)) {
    help += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) help += option_entry(option);
  }
  return help + fmt::format(kJobExamples, command.name);
}

}  // namespace lexdrift::cli
