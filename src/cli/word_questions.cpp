
#include "cli/question.hpp"
#include "cli/questions.hpp"
#include "cli/side_by_side.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/query/word.hpp"

namespace lexdrift::cli {
namespace {

QuestionOption one_slice_option(query::WordRequest& request) {
  return {"slice", text("SLICE", request.slice), "one slice, or base; by default all"};
}

QuestionOption positions_option(std::vector<int>& positions, std::string_view help) {
  const auto set = [&positions](const std::string& given) {
    Strings items;
    comma_list("", items).set(given);
    for (const std::string& item : items) {
      const auto position = parse_number<int>(item.substr(item.starts_with('+') ? 1 : 0));
      if (!position) throw UsageError("expected a list as -2,-1,1");
      positions.push_back(*position);
    }
  };
  return {"positions", {"-2,-1,1", set, [] { return Strings(); }}, help};
}

}  // namespace

void ask_neighbours(const Strings& arguments) {
  query::NeighboursRequest request;
  bool changes = false;
  Printer printer;
  const Strings operands = printer.read(
      {"neighbours",
       "DIR WORD",
       "The words with the largest cosines to a word, in one slice or in all of them and\n"
       "the base, and which of them were gained and lost.",
       {one_slice_option(request),
        top_option(request.top),
        {"against", text("SLICE", request.against),
         "what to compare with; by default the slice before, or the base if slices have no order"},
        {"changes", flag(changes),
         "only the gained and the lost, with their values on both sides"}},
       R"(
  lexdrift neighbours decades environment --top 10
  lexdrift neighbours years cloud --slice 2020 --against 1990 --changes
  The whole curve of similarities by rank:
    lexdrift neighbours years cloud --slice 2020 --top 0 > curve.tsv)"},
      arguments);
  if (operands.empty()) return;
  request.word = operands[1];
  const query::Run run(operands[0]);
  Threads threads(question_threads());
  if (changes) return printer.print(query::neighbour_changes(run, request, threads));
  const query::Table table = query::neighbours(run, request, threads);
  if (!printer.for_people() || !request.slice.empty()) return printer.print(table);
  print_answer(neighbours_side_by_side(table, query::neighbour_changes(run, request, threads)),
               table.remarks);
}

void ask_collocates(const Strings& arguments) {
  using enum query::CollocateScore;
  query::CollocatesRequest request;
  Printer printer;
  const Strings operands = printer.read(
      {"collocates",
       "DIR WORD",
       "The words that the model expects around a word. Beside each stand how often the\n"
       "pair occurs in the text, its logDice, and its activation at each position.",
       {one_slice_option(request),
        top_option(request.top),
        {"score", choice(request.score, {{"mean", kMean}, {"sum", kSum}, {"max", kMax}}),
         "of the activations at the positions"},
        positions_option(request.positions,
                         "by default the whole window; needs --model structured"),
        {"threshold", real(request.threshold, 0, 1), "the mean is of the activations above this"},
        {"min-count", integer(request.min_count, 0, kNoLimit), "least count in the slice"},
        {"min-pairs", integer(request.min_pairs, 0, kNoLimit), "least count of the pair there"},
        {"itself", flag(request.itself), "the word may be its own collocate"}},
       R"(
  lexdrift collocates decades climate --top 10 --min-pairs 5
  lexdrift collocates domains Tor --slice sport --score max --positions=-2,-1)"},
      arguments);
  if (operands.empty()) return;
  request.word = operands[1];
  Threads threads(question_threads());
  const query::Table table = query::collocates(query::Run(operands[0]), request, threads);
  if (!printer.for_people() || !request.slice.empty()) return printer.print(table);
  print_answer(collocates_side_by_side(table), table.remarks);
}

void ask_concordance(const Strings& arguments) {
  query::ConcordanceRequest request;
  Printer printer;
  const Strings operands = printer.read(
      {"concordance",
       "DIR WORD",
       "Lines of the text with a word, taken at even steps through all its hits.",
       {one_slice_option(request),
        top_option(request.top),
        {"each", flag(request.each), "so many lines from each slice"},
        {"with", text("WORD", request.with), "only where this is in the window and the sentence"},
        positions_option(request.positions, "where that word stands; by default anywhere there"),
        {"context", integer(request.context, 0, query::kMaxContext), "tokens on each side"}},
       R"(
  lexdrift concordance decades climate --each --top 3
  lexdrift concordance decades climate --slice 1970-1979 --with political)"},
      arguments);
  if (operands.empty()) return;
  request.word = operands[1];
  Threads threads(question_threads());
  printer.print(query::concordance(query::Run(operands[0]), request, threads));
}

}  // namespace lexdrift::cli
