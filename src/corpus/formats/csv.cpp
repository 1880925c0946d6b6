// CSV and TSV, in which a row is a document.

#include <algorithm>

#include "corpus/encoding/segmenter.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/table.hpp"
#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/numbers.hpp"

namespace lexdrift::corpus {
namespace {

std::string_view take_cell(std::string_view& bytes) {
  const std::string_view cell = bytes.substr(0, bytes.find('\0'));
  bytes.remove_prefix(cell.size() + 1);
  return cell;
}

std::size_t text_column(std::span<const std::string> names, const Options& options) {
  return find_column(names, options.text_field,
                     "--text-field or, if the file has no header, name them with --columns");
}

// Whether a line end is inside quotes depends on all that came before it. The header becomes the
// prelude of every chunk.
class CsvSplitter : public Splitter {
 public:
  CsvSplitter(const Options& options, const InputFile& file)
      : table_(
            {.expected = {fold_name(options.text_field)},
             .columns = options.columns,
             .delimiter = parse_delimiter(options.delimiter),
             .quote = parse_quote(options.quote),
             .usual_delimiter = has_tabs(options, file) ? '\t' : ','},
            [this, &options](std::span<const std::string> names) {
              text_column(names, options);  // or the rows' faults would hide that it is missing
              append_row(names, header_);
            },
            [this](std::span<const std::string> cells) { append_row(cells, rows_); }) {}

  void split(Chunk& chunk) override {
    rows_.clear();
    try {
      table_.feed(chunk.bytes);
      if (chunk.ends_file) table_.finish();
    } catch (const BadInput& fault) {
      throw BadInput(fault.what(), fault.line_or(table_.line()));
    }
    chunk.bytes.swap(rows_);
    chunk.prelude = header_;
  }

 private:
  static bool has_tabs(const Options& options, const InputFile& file) {
    return equal_ignoring_ascii_case(options.format, "tsv") ||
           file.name.find(".tsv") != std::string::npos;
  }

  // Its line and its cells, each ended by a zero byte, which text cannot hold.
  void append_row(std::span<const std::string> cells, std::string& bytes) const {
    bytes.append(std::to_string(table_.line())).append(1, '\0');
    for (const std::string& cell : cells) bytes.append(cell).append(1, '\0');
  }

  TableParser table_;
  std::string header_;
  std::string rows_;
};

class CsvReader : public Reader {
 public:
  explicit CsvReader(const Workspace& workspace)
      : workspace_(workspace),
        segmenter_(workspace.lexicon, workspace.encoder),
        context_(workspace.fields.blank_context()) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view rows) override {
    if (chunk.prelude.empty()) return;
    take_header(chunk.prelude);
    while (!rows.empty()) take_row(rows);
  }

  std::uint64_t line() const override { return line_; }

 private:
  void take_line(std::string_view& row) {
    line_ = parse_number<std::uint64_t>(take_cell(row)).value_or(1);
  }

  void take_header(std::string_view header) {
    take_line(header);
    std::vector<std::string> names;
    while (!header.empty()) names.emplace_back(take_cell(header));
    text_ = text_column(names, workspace_.options);
    fields_ = match_columns(names, workspace_.fields);
    const auto is_id = [](const std::string& name) { return fold_name(name) == "id"; };
    id_ = static_cast<std::size_t>(std::ranges::find_if(names, is_id) - names.begin());
  }

  void take_row(std::string_view& rows) {
    take_line(rows);
    context_.clear();
    context_.line = line_;
    std::string_view text;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      const std::string_view cell = take_cell(rows);
      if (i == id_) context_.id = trim(cell);
      if (i == text_) text = cell;
      context_.set(fields_[i], cell);
    }
    if (workspace_.encoder.admit(context_)) segmenter_.feed(text);
    workspace_.encoder.end_document();
  }

  Workspace workspace_;
  Segmenter segmenter_;
  Context context_;
  std::vector<FieldSet> fields_;  // by column
  std::size_t text_ = 0;
  std::size_t id_ = 0;
  std::uint64_t line_ = 1;
};

std::unique_ptr<Splitter> make_csv_splitter(const Options& options, const InputFile& file) {
  return std::make_unique<CsvSplitter>(options, file);
}

}  // namespace

constinit const Format kCsv = {.name = "csv",
                               .extensions = "csv,tsv",
                               .sharing = Sharing::kSplit,
                               .cutting = kCutAnywhere,
                               .annotated = false,
                               .make_reader = make_reader<CsvReader>,
                               .make_splitter = make_csv_splitter};

}  // namespace lexdrift::corpus
