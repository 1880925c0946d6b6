#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "cli/question.hpp"
#include "cli/questions.hpp"
#include "lexdrift/explorer/explorer.hpp"

namespace lexdrift::cli {

void ask_serve(const Strings& arguments) {
  explorer::ServeOptions options{.threads = question_threads()};
  const Strings operands = read_arguments(
      {"serve",
       "DIR",
       "Shows a run in the browser, until Ctrl-C. It listens only on this machine, and\n"
       "answers only to the address that it prints, which holds a random token.",
       {{"port", integer(options.port, 0, UINT16_MAX), "0 takes a free one"}},
       R"(
  lexdrift serve decades
  On a cluster, from your own machine:
    ssh -t -L 8642:127.0.0.1:8642 LOGIN-NODE lexdrift serve decades --port 8642)"},
      arguments);
  if (operands.empty()) return;
  explorer::serve(query::Run(operands[0]), options, [](const std::string& url, int port) {
    std::array<char, HOST_NAME_MAX + 1> host{};
    gethostname(host.data(), HOST_NAME_MAX);
    print_answer(url + '\n',
                 {"Open that address in a browser. Ctrl-C stops the server.",
                  fmt::format("From another machine, first: ssh -N -L {0}:127.0.0.1:{0} {1}", port,
                              host.data())});
  });
}

void ask_report(const Strings& arguments) {
  explorer::ReportOptions options{.threads = question_threads()};
  const Strings operands = read_arguments(
      {"report",
       "DIR [WORD...]",
       "Writes a page that opens from disk, with the overview, the map and the given words,\n"
       "and their tables as CSV. It prints the page's path.",
       {{"to", path("FOLDER", options.folder), "an earlier report there is replaced", true},
        {"with-text", flag(options.with_text),
         "add concordance lines of the words; mind the corpus's licence"}},
       R"(
  lexdrift report decades --to findings freedom liberty)"},
      arguments);
  if (operands.empty()) return;
  options.words.assign(operands.begin() + 1, operands.end());
  fmt::print("{}\n", explorer::write_report(query::Run(operands[0]), options).string());
}

}  // namespace lexdrift::cli
