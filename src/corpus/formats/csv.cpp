// CSV and TSV, in which a row is a document.

#include <algorithm>

#include "corpus/encoding/segmenter.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/table.hpp"
#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

class CsvReader : public Reader {
 public:
  explicit CsvReader(const Workspace& workspace)
      : workspace_(workspace),
        segmenter_(workspace.lexicon, workspace.encoder),
        context_(workspace.fields.blank_context()) {}

  void read(const InputFile& file, const Chunk& chunk, std::string_view text) override {
    if (chunk.starts_file) start(file);
    table_->feed(text);
    if (chunk.ends_file) table_->finish();
  }

  std::uint64_t line() const override { return table_ ? table_->line() : 1; }

 private:
  void start(const InputFile& file) {
    const Options& options = workspace_.options;
    const bool tabs = equal_ignoring_ascii_case(options.format, "tsv") ||
                      file.name.find(".tsv") != std::string::npos;
    table_ = std::make_unique<TableParser>(
        TableOptions{.expected = {fold_name(options.text_field)},
                     .columns = options.columns,
                     .delimiter = parse_delimiter(options.delimiter),
                     .quote = parse_quote(options.quote),
                     .usual_delimiter = tabs ? '\t' : ','},
        [this](std::span<const std::string> names) { take_header(names); },
        [this](std::span<const std::string> cells) { take_row(cells); });
  }

  void take_header(std::span<const std::string> names) {
    text_ = find_column(names, workspace_.options.text_field,
                        "--text-field or, if the file has no header, name them with --columns");
    fields_ = match_columns(names, workspace_.fields);
    const auto is_id = [](const std::string& name) { return fold_name(name) == "id"; };
    id_ = static_cast<std::size_t>(std::ranges::find_if(names, is_id) - names.begin());
  }

  void take_row(std::span<const std::string> cells) {
    context_.clear();
    context_.line = table_->line();
    if (id_ < cells.size()) context_.id = trim(cells[id_]);
    for (std::size_t i = 0; i < cells.size(); ++i) context_.set(fields_[i], cells[i]);
    if (workspace_.encoder.admit(context_)) segmenter_.feed(cells[text_]);
    workspace_.encoder.end_document();
  }

  Workspace workspace_;
  Segmenter segmenter_;
  Context context_;
  std::unique_ptr<TableParser> table_;
  std::vector<FieldSet> fields_;  // by column
  std::size_t text_ = 0;
  std::size_t id_ = 0;
};

}  // namespace

constinit const Format kCsv = {.name = "csv",
                               .extensions = "csv,tsv",
                               .sharing = Sharing::kWholeFiles,
                               .cutting = kCutAnywhere,
                               .annotated = false,
                               .make_reader = make_reader<CsvReader>};

}  // namespace lexdrift::corpus
