#include "corpus/building/plan.hpp"

#include <fmt/core.h>

#include "corpus/formats/resemblance.hpp"
#include "corpus/formats/table.hpp"
#include "corpus/formats/vertical_columns.hpp"
#include "corpus/input/listing.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/error.hpp"

namespace lexdrift::corpus {
namespace {

std::optional<Unit> parse_unit(const std::string& name) {
  if (name.empty()) return std::nullopt;
  for (const Unit unit : {Unit::kWord, Unit::kLemma, Unit::kLemmaPos}) {
    if (fold_name(name) == unit_name(unit)) return unit;
  }
  throw UsageError(fmt::format("--unit is word, lemma or lemma+pos, and not \"{}\"", name));
}

Unit choose_vertical_unit(const Options& options, std::optional<Unit> given) {
  const VerticalColumns columns(options.columns);
  if (!given && !columns.lemma && !columns.others.empty()) {
    throw UsageError(fmt::format(
        "--columns names \"{}\" but no \"lemma\"; rename the column of lemmas, or give --unit word",
        columns.others[0]));
  }
  const Unit unit = given.value_or(columns.lemma ? Unit::kLemma : Unit::kWord);
  if ((unit != Unit::kWord && !columns.lemma) || (unit == Unit::kLemmaPos && !columns.pos)) {
    throw UsageError(
        fmt::format("--unit {} needs to know where that stands, as in --columns word,pos,lemma",
                    unit_name(unit)));
  }
  return unit;
}

Unit choose_unit(const Options& options, const Format& format) {
  const std::optional<Unit> given = parse_unit(options.unit);
  if (&format == &kVertical) return choose_vertical_unit(options, given);
  if (!options.columns.empty() && &format != &kCsv) {
    throw UsageError(fmt::format(
        "--columns is for vertical files and tables, but the input is read as {}; give --format "
        "vertical or --format csv",
        format.name));
  }
  if (format.annotated) return given.value_or(Unit::kLemma);
  if (given.value_or(Unit::kWord) == Unit::kWord) return Unit::kWord;
  throw UsageError(fmt::format(
      "the format {} has no lemmas; give --unit word, or annotate the corpus and read that",
      format.name));
}

}  // namespace

std::string_view unit_name(Unit unit) {
  return unit == Unit::kWord ? "word" : unit == Unit::kLemma ? "lemma" : "lemma+pos";
}

void check_options(const Options& options) {
  if (!options.format.empty()) format_named(options.format);
  parse_unit(options.unit);
  parse_delimiter(options.delimiter);
  parse_quote(options.quote);
  if (!options.encoding.empty() && !is_known_encoding(options.encoding)) {
    throw UsageError(
        fmt::format("--encoding {} is not known; examples are UTF-8, windows-1252 and ISO-8859-2",
                    options.encoding));
  }
  const Rules rules(options);
  const Regex pattern(options.slice_pattern, "--slice-pattern");
  if (!options.metadata.empty() && rules.fields.empty()) {
    throw UsageError("--metadata needs --slice-by or --where, to say which column to use");
  }
}

Plan::Plan(const Options& given, std::span<const InputFile> input)
    : options(given),
      files(input),
      format(choose_format(options, files)),
      unit(choose_unit(options, format)),
      rules(options),
      metadata(options, rules) {
  if (options.format.empty() && &format == &kText) refuse_other_formats(files[0].path, encoding());
}

}  // namespace lexdrift::corpus
