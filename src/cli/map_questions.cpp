#include "cli/question.hpp"
#include "cli/questions.hpp"
#include "lexdrift/query/maps.hpp"

namespace lexdrift::cli {

void ask_coordinates(const Strings& arguments) {
  Printer printer;
  const Strings operands =
      printer.read({"coordinates",
                    "DIR",
                    "The run's t-SNE map: each word's place, its count and its most typical slice.",
                    {},
                    R"(
  lexdrift coordinates domains > map.tsv)"},
                   arguments);
  if (!operands.empty()) printer.print(query::coordinates(query::Run(operands[0])));
}

void ask_neighbourhood(const Strings& arguments) {
  query::NeighbourhoodRequest request;
  Printer printer;
  const Strings operands = printer.read(
      {"neighbourhood",
       "DIR WORD",
       "A small t-SNE map of a word and its neighbours from several slices, in one plane.\n"
       "The word itself has rank 0.",
       {{"slice", texts("SLICE", request.slices), "a slice, or base; repeat it; by default all"},
        {"top", integer(request.top, 1, query::kMaxNeighbourhood), "neighbours from each"}},
       R"(
  lexdrift neighbourhood domains Tor --slice base --slice sport --top 50)"},
      arguments);
  if (operands.empty()) return;
  request.word = operands[1];
  Threads threads(question_threads());
  printer.print(query::neighbourhood(query::Run(operands[0]), request, threads));
}

}  // namespace lexdrift::cli
