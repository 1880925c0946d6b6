#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "corpus/encoding/lexicon.hpp"
#include "corpus/encoding/piece.hpp"
#include "corpus/slicing/fields.hpp"

namespace lexdrift::corpus {

// What one worker learnt from its share of the input. All ranks get every worker's.
struct Findings {
  std::vector<PieceSummary> pieces;
  std::vector<std::string> slices;    // by the worker's own numbers
  std::vector<std::string> skipped;   // slices that --skip-slice caught
  std::vector<std::string> unmerged;  // slices that --merge joined into others
  std::vector<std::string> unusable;  // examples of documents without a usable value
  std::vector<std::string> unjoined;  // examples of those without a row in the metadata table
  std::vector<std::string> met;       // values of --where that some document had
  std::vector<std::string> field_names;
  std::string lemmatised_file;  // TEI only: an example of each kind
  std::string plain_file;
  Coverage coverage;
  FieldSet found_fields = 0;
  bool joined = false;    // a document had a row in the metadata table
  bool filtered = false;  // --where left something out

  template <class Archive>
  void fields(Archive& archive) {
    archive(pieces, slices, skipped, unmerged, unusable, unjoined, met, field_names,
            lemmatised_file, plain_file, coverage, found_fields, joined, filtered);
  }
};

}  // namespace lexdrift::corpus
