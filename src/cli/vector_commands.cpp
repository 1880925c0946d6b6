#include <fmt/core.h>

#include "cli/job_arguments.hpp"
#include "cli/question.hpp"
#include "cli/questions.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/pipeline/import.hpp"
#include "lexdrift/pipeline/run.hpp"
#include "lexdrift/query/evaluate.hpp"
#include "lexdrift/query/export.hpp"

namespace lexdrift::cli {
namespace {

enum class VectorFormat { kByName, kText, kBinary };

QuestionOption as_option(VectorFormat& format) {
  return {"as",
          choice(format,
                 {{"word2vec", VectorFormat::kText}, {"word2vec-binary", VectorFormat::kBinary}}),
          "by default binary where the name ends in .bin, and otherwise text"};
}

bool is_binary(VectorFormat format, const std::filesystem::path& path) {
  return format == VectorFormat::kByName ? path.extension() == ".bin"
                                         : format == VectorFormat::kBinary;
}

}  // namespace

void ask_evaluate(const Strings& arguments) {
  query::EvaluateRequest request;
  Printer printer;
  const Strings operands = printer.read(
      {"evaluate",
       "DIR",
       "Scores the vectors on evaluation sets, using the items whose words they have. The\n"
       "score is Spearman's correlation, or for analogies the share solved. Repeat an\n"
       "option for several sets.",
       {{"similarity", paths("FILE", request.similarity), "lines of two words and a score"},
        {"analogies", paths("FILE", request.analogies), "lines as: man woman king queen"},
        {"change", paths("FILE", request.change),
         "lines of a word and its graded change, as in SemEval-2020"},
        {"slice", text("SLICE", request.slice), "one slice, or base; by default all"},
        {"from", text("SLICE", request.ends.from), "where change starts; by default the first"},
        {"to", text("SLICE", request.ends.to), "where it ends; by default the last"},
        {"most-frequent", integer(request.most_frequent, 0, kNoLimit),
         "use only so many of each slice's words; 0 takes all"},
        {"sections", flag(request.sections), "a row for each section of the analogies too"}},
       R"(
  lexdrift evaluate decades --slice base --similarity men.txt
  lexdrift evaluate decades --change graded.txt --from 1950-1959)"},
      arguments);
  if (operands.empty()) return;
  Threads threads(question_threads());
  printer.print(query::evaluate(query::Run(operands[0]), request, threads));
}

void ask_export(const Strings& arguments) {
  query::ExportRequest request;
  VectorFormat format = VectorFormat::kByName;
  const Strings operands = read_arguments(
      {"export",
       "DIR",
       "Writes the input vectors of a slice's words as a word2vec file.",
       {{"slice", text("SLICE", request.slice), "a slice, or base; needed if there are several"},
        {"to", path("FILE", request.to), "the file to write", true},
        as_option(format)},
       R"(
  lexdrift export decades --slice 1990-1999 --to nineties.txt
  lexdrift export decades --slice base --to base.bin)"},
      arguments);
  if (operands.empty()) return;
  request.binary = is_binary(format, request.to);
  Threads threads(question_threads());
  print_answer("", query::export_vectors(query::Run(operands[0]), request, threads));
}

void ask_import(const Strings& arguments) {
  pipeline::ImportOptions options;
  VectorFormat format = VectorFormat::kByName;
  bool unaligned = false;
  bool unlocked = false;
  const Strings operands = read_arguments(
      {"import",
       "NAME=FILE...",
       "Stores word2vec files as the slices of a new run, each rotated onto the one with\n"
       "the most words. They bring no counts, no output layer and no text.",
       {{"out", path("DIR", options.out), "the new run's folder", true},
        as_option(format),
        {"ordered", flag(options.ordered),
         "the slices follow each other as given; numbers order themselves"},
        {"no-align", flag(unaligned), "for vectors that are in one space already"},
        {"overwrite", flag(options.overwrite), "discard a run that is in the folder"},
        {"no-lock", flag(unlocked), "for a file system that has no locks"}},
       R"(
  lexdrift import --out old 1900=early.bin 1950=middle.bin 2000=late.bin
  lexdrift measure --out old)"},
      arguments);
  if (operands.empty()) return;
  for (const std::string& operand : operands) {
    const std::size_t sign = operand.find('=');
    if (sign == 0 || sign >= operand.size() - 1) {
      throw UsageError(fmt::format("expected NAME=FILE, as 1990=vectors.txt, not '{}'", operand));
    }
    const std::string file = operand.substr(sign + 1);
    options.files.push_back({operand.substr(0, sign), file, is_binary(format, file)});
  }
  options.align = !unaligned;
  options.lock = !unlocked;
  Threads threads(question_threads());
  Log log;
  pipeline::import_vectors(options, threads, log);
  // A job that goes no further than the vectors leaves lexdrift.h5.
  const Strings job{"--out=" + options.out.string(), unlocked ? "--no-lock" : "--lock"};
  pipeline::run_job(read_job_arguments(job, false), pipeline::Stage::kTrain, {}, threads.size());
}

}  // namespace lexdrift::cli
