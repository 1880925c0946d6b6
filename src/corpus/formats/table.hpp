#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/slicing/fields.hpp"

namespace lexdrift::corpus {

class RowParser;

struct TableOptions {
  std::vector<std::string> expected;  // folded names; the header is the first row that has one
  std::vector<std::string> columns;   // given for a table without a header
  std::optional<char> delimiter;      // by default the one that gives the header
  std::optional<char> quote;          // '\0' for none
  char usual_delimiter = ',';         // for a table of one column
  bool adjustable = true;             // whether messages may suggest --delimiter and --quote
};

// The characters that --delimiter and --quote stand for; a UsageError if they stand for none.
std::optional<char> parse_delimiter(const std::string& text);
std::optional<char> parse_quote(const std::string& text);

// Reads CSV or TSV as spreadsheets save it. It passes over titles above the header, blank rows and
// repeated headers. A row of another width than the header's throws BadInput.
class TableParser {
 public:
  using Handler = std::function<void(std::span<const std::string>)>;

  TableParser(TableOptions options, Handler on_header, Handler on_row);
  ~TableParser();

  // Takes tidied text, cut anywhere.
  void feed(std::string_view text);
  void finish();

  // Where the present row starts.
  std::uint64_t line() const { return row_line_; }

 private:
  void start(bool whole);
  void parse(std::string_view text);
  void take_row();
  [[noreturn]] void throw_misquoted() const;

  TableOptions options_;
  Handler on_header_;
  Handler on_row_;
  std::string start_;  // held back until the header has been found in it
  std::unique_ptr<RowParser> rows_;
  char delimiter_ = ',';
  char quote_ = '"';
  std::vector<std::string> header_;
  std::uint64_t line_ = 1;
  std::uint64_t row_line_ = 1;
  std::size_t row_bytes_ = 0;
};

// The fields that each column holds. Two columns for one field throw BadInput.
std::vector<FieldSet> match_columns(std::span<const std::string> names, FieldMatcher& matcher);

// The column of that name, which `option` gave; BadInput unless there is exactly one.
std::size_t find_column(std::span<const std::string> names, const std::string& name,
                        std::string_view option);

}  // namespace lexdrift::corpus
