#include <fmt/core.h>

#include "cli/question.hpp"
#include "cli/questions.hpp"
#include "lexdrift/query/measures.hpp"

namespace lexdrift::cli {
namespace {

QuestionOption from_option(query::SliceRange& range) {
  return {"from", text("SLICE", range.from), "the first slice; by default the run's first"};
}

QuestionOption to_option(query::SliceRange& range) {
  return {"to", text("SLICE", range.to), "the last slice"};
}

QuestionOption most_frequent_option(std::size_t& words) {
  return {"most-frequent", integer(words, 0, kNoLimit),
          "only so many of the corpus's most frequent words; 0 takes all"};
}

}  // namespace

void ask_info(const Strings& arguments) {
  using query::Overview;
  query::Table Overview::*chosen = nullptr;
  std::size_t most_frequent = 0;
  Printer printer;
  const Strings operands = printer.read(
      {"info",
       "DIR",
       "Each slice's tokens, types, KL divergence from the whole corpus and mean measures,\n"
       "and how mean FCS and CCS correlate with the slices' sizes. Then a methods\n"
       "paragraph for a paper.",
       {{"table",
         choice(chosen, {{"slices", &Overview::slices},
                         {"correlations", &Overview::correlations},
                         {"settings", &Overview::settings},
                         {"methods", &Overview::methods}}),
         "by default the slices, and on a terminal the correlations too"},
        most_frequent_option(most_frequent)},
       R"(
  lexdrift info decades
  lexdrift info domains --most-frequent 30000 > domains.tsv
  lexdrift info decades --table settings)"},
      arguments);
  if (operands.empty()) return;
  const Overview overview = query::overview(query::Run(operands[0]), most_frequent);
  printer.print(chosen != nullptr ? overview.*chosen : overview.slices);
  if (chosen == nullptr && printer.for_people() && overview.slices.rows.size() > 2) {
    fmt::print("\n");
    printer.print(overview.correlations);
  }
  const auto& methods = std::get<std::string>(overview.methods.rows[0][0]);
  if (chosen != nullptr || methods.empty()) return;
  // A pipe must hold one table and nothing else.
  printer.for_people() ? print_answer("\nMethods. " + methods + "\n", {})
                       : print_answer("", {"Methods. " + methods});
}

void ask_series(const Strings& arguments) {
  query::SliceRange range;
  Printer printer;
  const Strings operands = printer.read(
      {"series",
       "DIR WORD...",
       "Each word's count and measures in every slice, and its dynamism over all of them.\n"
       "A measure is NA in a slice where the word is too rare.",
       {from_option(range), to_option(range)},
       R"(
  lexdrift series decades freedom liberty
  lexdrift series years climate --from 1980 --json)"},
      arguments);
  if (operands.empty()) return;
  printer.print(query::series(query::Run(operands[0]), std::span(operands).subspan(1), range));
}

void ask_rank(const Strings& arguments) {
  using enum query::RankBy;
  query::RankRequest request;
  Printer printer;
  const Strings operands = printer.read(
      {"rank",
       "DIR",
       "Words by a measure, highest first. Change is tested against the controls: that\n"
       "between the ends of a range, or that of a slice from the base. Its z is the excess\n"
       "over chance, and q the share of false findings to expect down to that row.\n"
       "Over several slices, distance and typicality are a word's largest, with the slice\n"
       "that has it. FCS and CCS are means, which like dynamism only a word that is\n"
       "measured in all those slices has.",
       {{"by",
         choice(request.by, {{"change", kChange},
                             {"dynamism", kDynamism},
                             {"distance", kDistance},
                             {"ccs", kCcs},
                             {"fcs", kFcs},
                             {"typicality", kTypicality}}),
         "the measure; distance is that from the base"},
        {"slice", text("SLICE", request.slice), "one slice"},
        from_option(request.range),
        to_option(request.range),
        {"each", flag(request.each), "a ranking for each slice, or of change for each step"},
        {"ascending", flag(request.ascending), "lowest first; low FCS and CCS mean specific"},
        {"min-count", integer(request.min_count, 0, kNoLimit),
         "least count in each slice that the value comes from"},
        most_frequent_option(request.most_frequent),
        {"match", text("REGEX", request.match), "only words in which this is found"},
        {"exclude", text("REGEX", request.exclude), "no words in which this is found"},
        {"max-q", real(request.max_q, 0, 1),
         "only words whose change or dynamism has at most this q"},
        top_option(request.top)},
       R"(
  lexdrift rank decades --from 1950-1959 --to 2010-2019
  lexdrift rank domains --slice sport
  lexdrift rank years --by dynamism --from 1990 --to 2014 --min-count 50
  lexdrift rank decades --by ccs --slice 2010-2019 --ascending --match 'ism$'
  The ten most typical words of each domain:
    lexdrift rank domains --by typicality --each --top 10
  Each word's most typical domain:
    lexdrift rank domains --by typicality --top 0)"},
      arguments);
  if (operands.empty()) return;
  printer.print(query::rank(query::Run(operands[0]), request));
}

}  // namespace lexdrift::cli
