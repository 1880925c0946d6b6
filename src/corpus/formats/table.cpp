#include "corpus/formats/table.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "corpus/formats/lines.hpp"
#include "corpus/formats/row_parser.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kStartBytes = 1 << 20;
constexpr std::size_t kTitleLines = 50;

bool is_blank(const std::string& cell) { return trim(cell).empty(); }

// A line with its end.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

// The first row of the text. A title may hold any quotes, so this is lenient.
std::vector<std::string> first_row(std::string_view text, char delimiter, char quote) {
  RowParser rows(delimiter, quote, false);
  while (!text.empty() && !rows.has_row()) rows.feed(take_line(text));
  rows.finish();
  const auto cells = rows.take_row();
  return {cells.begin(), cells.end()};
}

struct Header {
  std::string_view text;  // from its first line on
  char delimiter = ',';
  bool certain = false;
  std::size_t filled = 0;  // cells
};

// Whether the row is a header that has an expected name, or else as wide as --columns.
bool fits(const std::vector<std::string>& cells, const TableOptions& options) {
  if (!options.columns.empty()) return cells.size() == options.columns.size();
  // A spreadsheet pads a title with empty cells.
  if (cells.size() > 1 && std::all_of(cells.begin() + 1, cells.end(), is_blank)) return false;
  FieldMatcher matcher(options.expected);
  return std::ranges::any_of(cells, [&](const std::string& cell) {
    return cell.size() < kMaxTokenBytes && matcher.match(cell) != 0;
  });
}

// The first row that fits. Failing that the widest, whose names the message will list.
Header find_header(std::string_view text, const TableOptions& options) {
  const std::string delimiters = options.delimiter ? std::string{*options.delimiter}
                                                   : options.usual_delimiter + std::string("\t;,|");
  Header best{text, delimiters[0]};
  for (std::size_t lines = 0; !text.empty() && lines < kTitleLines && !best.certain;) {
    const std::string_view from = text;
    if (trim(take_line(text)).empty()) continue;
    // Without a header the first row is data, and none may be passed over.
    lines += options.columns.empty() ? 1 : kTitleLines;
    for (const char delimiter : delimiters) {
      const auto cells = first_row(from, delimiter, options.quote.value_or('"'));
      const Header header{from, delimiter, fits(cells, options),
                          cells.size() - std::ranges::count_if(cells, is_blank)};
      if (std::tie(header.certain, header.filled) > std::tie(best.certain, best.filled)) {
        best = header;
      }
    }
  }
  return best;
}

// Spreadsheets quote cells between tabs too, but other programs write quotes as they come.
bool quotes_like_csv(std::string_view text, bool whole) {
  RowParser rows('\t', '"', true);
  while (!text.empty()) {
    if (!rows.feed(take_line(text))) return false;
    if (rows.has_row()) rows.take_row();
  }
  return !whole || rows.finish();
}

std::string_view name_of(char delimiter) {
  return delimiter == '\t'  ? "tabs"
         : delimiter == ',' ? "commas"
         : delimiter == ';' ? "semicolons"
                            : "delimiters";
}

std::optional<char> parse_character(const std::string& text, std::string_view option,
                                    std::string_view word, char meaning) {
  if (text.empty()) return std::nullopt;
  if (equal_ignoring_ascii_case(text, word)) return meaning;
  if (text.size() == 1 && text[0] != '\n' && static_cast<unsigned char>(text[0]) < 0x80) {
    return text[0];
  }
  throw UsageError(fmt::format("{} is one ASCII character or the word {}", option, word));
}

}  // namespace

std::optional<char> parse_delimiter(const std::string& text) {
  return parse_character(text == "\\t" ? "tab" : text, "--delimiter", "tab", '\t');
}

std::optional<char> parse_quote(const std::string& text) {
  return parse_character(text, "--quote", "none", '\0');
}

TableParser::TableParser(TableOptions options, Handler on_header, Handler on_row)
    : options_(std::move(options)), on_header_(std::move(on_header)), on_row_(std::move(on_row)) {}

TableParser::~TableParser() = default;

void TableParser::feed(std::string_view text) {
  if (!rows_) {
    const std::string_view first = text.substr(0, kStartBytes - start_.size());
    start_ += first;
    text.remove_prefix(first.size());
    if (start_.size() < kStartBytes) return;
    start(false);
  }
  parse(text);
}

void TableParser::finish() {
  if (!rows_) start(true);
  if (!rows_->finish()) throw_misquoted();
  if (rows_->has_row()) take_row();
}

void TableParser::start(bool whole) {
  const Header header = find_header(start_, options_);
  delimiter_ = header.delimiter;
  const bool quoted = delimiter_ != '\t' || quotes_like_csv(header.text, whole);
  quote_ = options_.quote.value_or(quoted ? '"' : '\0');
  rows_ = std::make_unique<RowParser>(delimiter_, quote_, true);
  line_ += count_lines(std::string_view(start_).substr(0, start_.size() - header.text.size()));
  row_line_ = line_;
  header_ = options_.columns;
  if (!header_.empty()) on_header_(header_);
  parse(header.text);
  start_ = {};
}

void TableParser::parse(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (row_bytes_ == 0) row_line_ = line_;
    if (row_bytes_ > 0 || line != "\n") row_bytes_ += line.size();
    if (row_bytes_ > kMaxRecordBytes) {
      throw BadInput("the row is larger than the limit of 1 GiB; a quote may have been left open");
    }
    if (!rows_->feed(line)) throw_misquoted();
    if (rows_->has_row()) take_row();
    if (line.ends_with('\n')) ++line_;
  }
}

void TableParser::take_row() {
  const std::span<const std::string> cells = rows_->take_row();
  row_bytes_ = 0;
  if (std::ranges::all_of(cells, is_blank)) return;
  if (header_.empty()) {
    header_.assign(cells.begin(), cells.end());
    return on_header_(header_);
  }
  if (cells.size() != header_.size()) {
    throw BadInput(fmt::format(
        "the row has {} cell{} between {}, but {} {}. Put quotes round cells that hold {} or line "
        "ends{}",
        cells.size(), cells.size() == 1 ? "" : "s", name_of(delimiter_),
        options_.columns.empty() ? "the header has" : "--columns names", header_.size(),
        name_of(delimiter_), options_.adjustable ? ", or give --delimiter and --quote" : ""));
  }
  const auto holds_rows = [](const std::string& cell) {
    return cell.find('\n') != kNowhere && cell.find('\t') != kNowhere;
  };
  if (delimiter_ == '\t' && !options_.quote && line_ > row_line_ &&
      std::ranges::any_of(cells, holds_rows)) {
    throw BadInput(fmt::format(
        "a quote opens here and closes on line {}, with tabs between: one cell, or several rows? "
        "{}",
        line_,
        options_.adjustable ? "Give --quote '\"' for the first or --quote none for the second"
                            : "Remove the quotes or the tabs"));
  }
  if (!std::ranges::equal(cells, header_, equal_ignoring_ascii_case)) on_row_(cells);
}

void TableParser::throw_misquoted() const {
  throw BadInput(fmt::format(
      "a quote ({}) in this row is misplaced or never closed. Put quotes round the whole cell and "
      "double those inside it{}",
      quote_, options_.adjustable ? ", or give --quote with another character or none" : ""));
}

std::vector<FieldSet> match_columns(std::span<const std::string> names, FieldMatcher& matcher) {
  std::vector<FieldSet> columns;
  FieldSet taken = 0;
  for (const std::string& name : names) {
    const FieldSet fields = columns.emplace_back(matcher.match(name));
    if ((fields & taken) != 0) {
      throw BadInput(fmt::format("two columns are named \"{}\"; rename one", abridge(name)));
    }
    taken |= fields;
  }
  return columns;
}

std::size_t find_column(std::span<const std::string> names, const std::string& name,
                        std::string_view option) {
  const std::vector<std::string> wanted = {fold_name(name)};
  FieldMatcher matcher(wanted);
  const std::vector<FieldSet> columns = match_columns(names, matcher);
  if (matcher.found() == 0) {
    std::vector<std::string> shown;
    for (const std::string& other : names) shown.push_back(abridge(other, 40));
    throw BadInput(fmt::format("no column is named \"{}\". The columns are {}; choose with {}",
                               name, list_some(shown, 60), option));
  }
  return static_cast<std::size_t>(std::ranges::find(columns, 1U) - columns.begin());
}

}  // namespace lexdrift::corpus
