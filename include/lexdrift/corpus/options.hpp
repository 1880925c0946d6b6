#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace lexdrift::corpus {

// What to read and how to slice it. Strings hold what the user typed, and an empty one means the
// default. `check_options` refuses what makes no sense.
struct Options {
  std::vector<std::filesystem::path> input;
  std::vector<std::string> include;      // globs, on a file's name or, with a slash, its path
  std::filesystem::path ignored_folder;  // the run's own folder, which is never input
  std::string format;                    // text, tokens, vertical, conllu, tei, jsonl, csv or tsv
  std::string encoding;                  // any name that ICU knows; a byte order mark wins
  // Tells the folders of other runs, which a search passes over too.
  bool (*holds_run)(const std::filesystem::path& folder) = nullptr;

  std::string unit;  // word, lemma or lemma+pos; by default lemma where the format has lemmas
  bool lowercase = false;
  bool keep_punctuation = false;

  std::vector<std::string> columns;  // of a vertical file, or of a table without a header
  std::string text_field = "text";   // JSON Lines and CSV
  std::string delimiter;             // CSV: one character or "tab"; by default as in the header
  std::string quote;                 // CSV: one character or "none"
  std::string document_element;      // vertical and TEI: an element that starts a document
  std::vector<std::string> skip_elements = {"note", "desc", "figDesc", "fw", "del", "rdg"};  // TEI

  std::string slice_by;
  std::string slice_pattern;
  std::uint32_t period = 0;        // years; 0 takes values as they are
  std::vector<std::string> merge;  // each "1990-1996" or "NAME=A,B,C"
  std::vector<std::string> order;  // one slice each
  std::vector<std::string> skip_slices;
  std::filesystem::path metadata;
  std::string metadata_key;        // the table's column of document ids or file names
  std::vector<std::string> where;  // each "FIELD=VALUE" or "FIELD!=VALUE"

  std::uint64_t min_count = 5;
  std::uint64_t min_slice_tokens = 50'000;  // checked before training; the cache ignores it

  // The size of the pieces in which workers share the input. Not a user's option.
  std::uint64_t piece_bytes = 4 << 20;
};

// Throws a UsageError for options that are wrong whatever the input holds.
void check_options(const Options& options);

}  // namespace lexdrift::corpus
