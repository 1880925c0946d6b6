// JSON Lines, and JSON files that hold one document or an array of them.

#include <simdjson.h>

#include "corpus/encoding/segmenter.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

namespace dom = simdjson::dom;

static_assert(kPadding >= simdjson::SIMDJSON_PADDING);

// The start of the first line that begins with { where the text before it ends with }. Valid JSON
// has no such place inside a value, however that is laid out.
std::size_t next_record(std::string_view text) {
  for (std::size_t at = text.find('{'); at != kNowhere; at = text.find('{', at + 1)) {
    std::size_t before = at;
    while (before > 0 && is_space(text[before - 1])) --before;
    const std::size_t line_end = text.substr(before, at - before).find_last_of("\r\n");
    if (before > 0 && text[before - 1] == '}' && line_end != kNowhere) return before + line_end + 1;
  }
  return kNowhere;
}

class JsonReader : public Reader {
 public:
  explicit JsonReader(const Workspace& workspace)
      : workspace_(workspace),
        segmenter_(workspace.lexicon, workspace.encoder),
        own_names_{fold_name(workspace.options.text_field), "id"},
        own_(own_names_),
        context_(workspace.fields.blank_context()) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view text) override {
    line_ = chunk.first_line;
    while (!trim(text).empty()) {
      const std::string_view record = trim(text.substr(0, next_record(text)));
      line_ += count_lines({text.begin(), record.begin()});
      read_record(record);
      line_ += count_lines(record);
      text = {record.end(), text.end()};
    }
  }

  std::uint64_t line() const override { return line_; }

 private:
  enum Own : FieldSet { kTextField = 1, kIdField = 2 };

  void read_record(std::string_view record) {
    dom::element value;
    if (const auto fault = parser_.parse(record.data(), record.size(), false).get(value)) {
      throw_invalid(record, fault);
    }
    if (!value.is_array()) return read_document(value);
    for (const dom::element item : dom::array(value)) read_document(item);
  }

  // A broken line takes the next ones with it into its record, and the line before may be whole.
  [[noreturn]] void throw_invalid(std::string_view record, simdjson::error_code fault) {
    const std::string_view first = record.substr(0, record.find('\n'));
    if (first.size() < record.size() &&
        parser_.parse(first.data(), first.size(), false).error() == simdjson::SUCCESS) {
      const std::string_view rest = trim(record.substr(first.size()));
      line_ += count_lines({record.begin(), rest.begin()});
      record = rest;
    }
    throw BadInput(fmt::format(
        "the JSON that starts \"{}\" is not valid ({}); mend it, or remove it. JSON Lines has one "
        "object on each line",
        abridge(record, 40),
        fault == simdjson::DEPTH_ERROR ? "nested beyond the limit of 1024"
                                       : simdjson::error_message(fault)));
  }

  void read_document(dom::element document) {
    if (!document.is_object()) {
      throw BadInput(
          fmt::format("a document is a JSON object such as {{\"text\": \"...\"}}, not {}",
                      abridge(simdjson::minify(document))));
    }
    context_.clear();
    context_.line = line_;
    text_.reset();
    path_.clear();
    read_members(dom::object(document));
    if (!text_) {
      std::vector<std::string> keys;
      for (const auto member : dom::object(document)) keys.emplace_back(member.key);
      throw BadInput(
          fmt::format("the object has no key \"{}\", but {}; name the text's with "
                      "--text-field",
                      workspace_.options.text_field, list_some(keys, 40)));
    }
    workspace_.encoder.end_document();
    if (workspace_.encoder.admit(context_)) segmenter_.feed(*text_);
    workspace_.encoder.end_document();
  }

  // Members of inner objects are named outer.inner.
  void read_members(dom::object object) {
    const std::size_t prefix = path_.size();
    for (const auto [key, value] : object) {
      path_.replace(prefix, std::string::npos, key);
      if (value.is_object()) {
        path_ += '.';
        read_members(dom::object(value));
        continue;
      }
      const FieldSet own = own_.match(path_);
      if ((own & kTextField) != 0) take_text(value);
      if ((own & kIdField) != 0) context_.id = as_text(value);
      if (const FieldSet fields = workspace_.fields.match(path_)) {
        context_.set(fields, as_text(value));
      }
    }
  }

  void take_text(dom::element value) {
    if (text_) {
      throw BadInput(fmt::format("two keys are named \"{}\"; rename one", abridge(path_)));
    }
    if (!value.is_string() && !value.is_null()) {
      throw BadInput(fmt::format("\"{}\" holds {}, which is no string; check --text-field",
                                 abridge(path_), abridge(simdjson::minify(value))));
    }
    text_ = value.is_null() ? "" : std::string_view(value);
  }

  static std::string as_text(dom::element value) {
    if (value.is_string()) return std::string(std::string_view(value));
    if (value.is_array() && dom::array(value).size() == 1)
      return as_text(*dom::array(value).begin());
    return value.is_null() ? "" : simdjson::minify(value);
  }

  Workspace workspace_;
  Segmenter segmenter_;
  std::vector<std::string> own_names_;
  FieldMatcher own_;
  dom::parser parser_;
  Context context_;
  std::optional<std::string_view> text_;
  std::string path_;
  std::uint64_t line_ = 1;
};

}  // namespace

constinit const Format kJsonLines = {
    .name = "jsonl",
    .extensions = "jsonl,ndjson,json",
    .sharing = Sharing::kOutlined,
    .cutting =
        {next_record, kMaxRecordBytes,
         "the JSON value is larger than the limit of 1 GiB; write one document on each line"},
    .annotated = false,
    .make_reader = make_reader<JsonReader>};

}  // namespace lexdrift::corpus
