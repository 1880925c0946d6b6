#include "cli/question.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>
#include <cstdio>
#include <set>

#include "cli/help.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/spelling.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/table_text.hpp"

namespace lexdrift::cli {
namespace {

std::string usage_line(const Syntax& syntax) {
  std::string line = fmt::format("lexdrift {} {}", syntax.name, syntax.operands);
  for (const QuestionOption& option : syntax.options) {
    if (option.required) line += fmt::format(" --{} {}", option.name, option.value.placeholder);
  }
  return line + " [OPTIONS]";
}

void print_help(const Syntax& syntax) {
  fmt::print("Usage: {}\n\n{}\n\nOptions:\n", usage_line(syntax), syntax.about);
  for (const QuestionOption& option : syntax.options) {
    Value value = option.value;
    if (option.required) value.get = [] { return Strings(); };  // it has no default
    fmt::print("{}", option_entry({option.name, Affects::kThisJob, value, option.help}));
  }
  fmt::print("\nExamples:{}\n", syntax.examples);
}

// There are no short options, so "-ing" is a word, and so is anything after "--".
std::vector<boost::program_options::option> split_arguments(const Syntax& syntax,
                                                            const Strings& arguments) {
  namespace options = boost::program_options;
  namespace style = options::command_line_style;
  options::options_description description;
  for (const QuestionOption& option : syntax.options) {
    if (option.value.kind == Value::kFlag) {
      description.add_options()(option.name.c_str(), "");
    } else {
      description.add_options()(option.name.c_str(), options::value<std::string>());
    }
  }
  return options::command_line_parser(arguments)
      .options(description)
      .style(style::allow_long | style::long_allow_adjacent | style::long_allow_next)
      .allow_unregistered()
      .run()
      .options;
}

void set_option(const Syntax& syntax, const std::string& name, const Strings& values, bool again) {
  const auto option = std::ranges::find(syntax.options, name, &QuestionOption::name);
  if (option == syntax.options.end()) {
    Strings names;
    for (const QuestionOption& known : syntax.options) names.push_back(known.name);
    throw UsageError(fmt::format("{} has no option --{}; did you mean --{}?", syntax.name, name,
                                 nearest_name(name, names)));
  }
  // Whoever names two slices or two filters means both, and would not notice that one was dropped.
  if (again && option->value.kind == Value::kText && !option->value.repeats()) {
    throw UsageError(fmt::format("{} takes --{} only once", syntax.name, name));
  }
  const std::string given = values.empty() ? "true" : values.front();
  try {
    if (given.empty()) throw UsageError("expected " + option->value.placeholder);
    option->value.set(given);
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("--{} cannot be '{:.200}': {}", name, given, error.what()));
  }
}

}  // namespace

Strings read_arguments(const Syntax& syntax, const Strings& arguments) {
  const auto last_option = std::ranges::find(arguments, "--");
  if (std::any_of(arguments.begin(), last_option,
                  [](const std::string& word) { return word == "--help" || word == "-h"; })) {
    print_help(syntax);
    return {};
  }
  Strings operands;
  std::set<std::string> given;
  for (const auto& found : split_arguments(syntax, arguments)) {
    if (found.string_key.empty()) {
      operands.push_back(found.value.front());
    } else {
      set_option(syntax, found.string_key, found.value, !given.insert(found.string_key).second);
    }
  }
  const auto wrong = [&](const std::string& fault) {
    return UsageError(fmt::format("{}; usage: {}", fault, usage_line(syntax)));
  };
  const auto needed = static_cast<std::size_t>(std::ranges::count(syntax.operands, ' ') + 1 -
                                               std::ranges::count(syntax.operands, '['));
  if (operands.size() < needed) throw wrong("too few arguments");
  if (operands.size() > needed && syntax.operands.find("...") == std::string_view::npos) {
    throw wrong(fmt::format("unexpected argument '{:.200}'", operands[needed]));
  }
  for (const QuestionOption& option : syntax.options) {
    if (option.required && !given.contains(option.name)) throw wrong("give --" + option.name);
  }
  return operands;
}

Strings Printer::read(Syntax syntax, const Strings& arguments) {
  syntax.options.insert(syntax.options.end(),
                        {{"json", flag(json_), "print a list with an object for each row"},
                         {"tsv", flag(tsv_), "print tab-separated values, as in a pipe"},
                         {"csv", flag(csv_), "print a file for spreadsheets"},
                         {"aligned", flag(aligned_), "print columns, as on a terminal"}});
  Strings operands = read_arguments(syntax, arguments);
  if (json_ + tsv_ + csv_ + aligned_ > 1) {
    throw UsageError("give only one of --json, --tsv, --csv and --aligned");
  }
  return operands;
}

bool Printer::for_people() const {
  return aligned_ || (!json_ && !tsv_ && !csv_ && isatty(STDOUT_FILENO) != 0);
}

void Printer::print(const query::Table& table) const {
  const auto spell = for_people() ? query::as_aligned
                     : json_      ? query::as_json
                     : csv_       ? query::as_csv
                                  : query::as_tsv;
  print_answer(spell(table), table.remarks);
}

void print_answer(const std::string& text, const Strings& remarks) {
  // `main` reports a failure.
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
  for (const std::string& remark : remarks) fmt::print(stderr, "{}\n", remark);
}

std::size_t question_threads() {
  constexpr std::size_t kMost = 8;  // questions are asked on login nodes too, which are shared
  return std::min(usable_cores().size(), kMost);
}

QuestionOption top_option(std::size_t& top) {
  return {"top", integer(top, 0, kNoLimit), "rows to show; 0 shows all"};
}

}  // namespace lexdrift::cli
