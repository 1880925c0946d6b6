#include "cli/option_table.hpp"

namespace lexdrift::cli {
namespace {

using enum Affects;

// The input files and the metadata table are compared by their content, so their paths may change.
OptionGroup input_options(corpus::Options& o) {
  return {
      "Input",
      {{"input", kNothing, paths("PATH", o.input),
        "files, or folders to search; hidden files are skipped"},
       {"include", kNothing, texts("GLOB", o.include), "read only files that match, as '*.txt'"},
       {"format", kText, text("text|tokens|vertical|conllu|tei|jsonl|csv|tsv", o.format),
        "by default from the extension"},
       {"encoding", kText, text("NAME", o.encoding), "such as windows-1252; by default UTF-8"},
       {"unit", kText, text("word|lemma|lemma+pos", o.unit),
        "by default lemma where the format has lemmas"},
       {"lowercase", kText, flag(o.lowercase), "fold upper case into lower"},
       {"keep-punctuation", kText, flag(o.keep_punctuation), "count punctuation as words"},
       {"columns", kText, comma_list("A,B,C", o.columns),
        "the columns of a vertical file, as word,pos,lemma, or of a table without a header"},
       {"text-field", kText, text("NAME", o.text_field), "the text's key in JSON Lines or CSV"},
       {"delimiter", kText, text("CHAR", o.delimiter),
        "between CSV fields, or tab; by default as in the header"},
       {"quote", kText, text("CHAR", o.quote), "around CSV fields, or none"},
       {"document-element", kText, text("NAME", o.document_element),
        "the element that starts a document in vertical and TEI files"},
       {"skip-elements", kText, comma_list("A,B,C", o.skip_elements),
        "TEI elements whose text is left out"},
       {"min-count", kText, integer(o.min_count, 1, kNoLimit),
        "least count to enter the vocabulary"}}};
}

OptionGroup slice_options(corpus::Options& o) {
  return {
      "Slices",
      {{"slice-by", kText, text("FIELD", o.slice_by),
        "file, folder, path or a metadata field; without it there is one slice"},
       {"slice-pattern", kText, text("REGEX", o.slice_pattern),
        "use the first group matched in that value"},
       {"period", kText, integer(o.period, 0, 10'000),
        "read the value as a date, and group by so many years"},
       {"merge", kText, texts("FROM-TO", o.merge), "join thin years, as 1990-1996"},
       {"order", kText, comma_list("A,B,C", o.order), "order the slices by hand"},
       {"skip-slice", kText, texts("NAME", o.skip_slices), "keep a slice's text in the base only"},
       {"metadata", kNothing, path("TABLE", o.metadata),
        "join a CSV or TSV table on document id or file name"},
       {"metadata-key", kText, text("COLUMN", o.metadata_key),
        "that table's column of ids or file names"},
       {"where", kText, texts("FIELD=VALUE", o.where), "keep only matching documents; != too"},
       {"min-slice-tokens", kNothing, integer(o.min_slice_tokens, 0, kNoLimit),
        "a slice with fewer is too thin"}}};
}

}  // namespace

std::vector<OptionGroup> corpus_option_table(corpus::Options& options) {
  return {input_options(options), slice_options(options)};
}

}  // namespace lexdrift::cli
