// The vertical format of CWB and Sketch Engine: a token a line, and structure as tags between them.

#include <algorithm>
#include <array>
#include <utility>

#include "corpus/formats/format.hpp"
#include "corpus/formats/lines.hpp"
#include "corpus/formats/scope.hpp"
#include "corpus/formats/vertical_columns.hpp"
#include "corpus/formats/vertical_tags.hpp"

namespace lexdrift::corpus {
namespace {

using Tag = TagLine::Tag;

constexpr std::size_t kSampleLines = 100;

std::size_t cut_vertical(std::string_view cell) {
  const std::size_t cut = cut_after_line(cell, [](std::string_view line) {
    return line.empty() || line == "</s>" || line == "</p>" || line == "</doc>";
  });
  if (cut != kNowhere) return cut;
  // Not after a tag, since <g/> bears on the next token.
  const std::size_t token =
      cut_after_line(cell, [](std::string_view line) { return !line.starts_with('<'); });
  return token != kNowhere ? token : next_line(cell);
}

class VerticalReader : public Reader {
 public:
  explicit VerticalReader(const Workspace& workspace)
      : encoder_(workspace.encoder),
        document_element_(workspace.options.document_element),
        columns_(workspace.options.columns),
        cells_(std::max<std::size_t>(columns_.named, 1)),
        scope_(workspace.fields) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view text) override {
    scope_.clear();
    in_sentence_ = false;
    glued_ = false;
    width_ = 0;
    line_ = chunk.first_line;
    replaying_ = true;
    for_each_line(chunk.prelude, [&](std::string_view line) { read_line(line); });
    replaying_ = false;
    if (chunk.starts_file) check_columns(text);
    for_each_line(text, [&](std::string_view line) {
      read_line(line);
      ++line_;
    });
  }

  std::uint64_t line() const override { return line_; }

  std::string outline(std::string_view text, bool from_start) override {
    std::vector<std::string_view> closed;  // that were opened before the text
    std::vector<Tag> open;
    for_each_line(text, [&](std::string_view line) {
      if (!markup_.parse(trim(line))) return;
      for (const Tag& tag : markup_.tags()) {
        if (tag.kind == Tag::kEmpty) continue;
        const bool single = cannot_nest(role_of(tag.name));
        if (tag.kind == Tag::kClose || single) {
          const auto match = std::ranges::find(open.rbegin(), open.rend(), tag.name, &Tag::name);
          if (match != open.rend()) {
            open.erase(match.base() - 1);
          } else if (!from_start && closed.size() < kMaxNesting &&
                     !(single && std::ranges::find(closed, tag.name) != closed.end())) {
            closed.push_back(tag.name);
          }
        }
        if (tag.kind == Tag::kOpen && open.size() < kMaxNesting) open.push_back(tag);
      }
    });
    std::string result;
    for (const std::string_view name : closed) result.append("</").append(name).append(">\n");
    for (const Tag& tag : open) result.append(tag.text).append("\n");
    return result;
  }

 private:
  enum Role : std::uint8_t { kOther, kDocument, kSentence, kParagraph, kGlue };

  Role role_of(std::string_view name) const {
    const auto is = [&](std::string_view known) { return equal_ignoring_ascii_case(name, known); };
    if (is(document_element_) || is("doc") || is("text")) return kDocument;
    if (is("s") || is("sentence")) return kSentence;
    if (is("p") || is("head") || is("u") || is("sp") || is("speaker")) return kParagraph;
    return is("g") ? kGlue : kOther;
  }

  // Opening one of these closes the one before, for files that leave out the closing tags.
  static bool cannot_nest(Role role) { return role == kDocument || role == kSentence; }

  void check_columns(std::string_view text) {
    std::vector<std::string_view> sample;
    std::uint64_t first = line_;
    while (!text.empty() && sample.size() < kSampleLines) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      if (!trim(line).empty() && !trim(line).starts_with('<')) sample.push_back(line);
      first += sample.empty() ? 1 : 0;
    }
    try {
      columns_.check(sample);
    } catch (const BadInput& fault) {
      throw BadInput(fault.what(), first);
    }
  }

  void read_line(std::string_view line) {
    check_line_length(line);
    const std::string_view trimmed = trim(line);
    if (trimmed.empty()) {
      if (scope_.empty()) encoder_.end_sentence();
    } else if (trimmed[0] == '<' && markup_.parse(trimmed)) {
      for (const Tag& tag : markup_.tags()) read_tag(tag);
    } else {
      read_token(columns_.named > 1 ? line : trimmed);
    }
  }

  void read_tag(const Tag& tag) {
    const Role role = role_of(tag.name);
    if (role == kGlue) glued_ = true;
    if (!replaying_ && (role == kSentence || role == kParagraph)) encoder_.end_sentence();
    if (tag.kind == Tag::kEmpty || role == kGlue) return;
    if (!replaying_ && role == kDocument) {
      encoder_.end_document();
      scope_.touch();
    }
    if (role == kSentence) in_sentence_ = tag.kind == Tag::kOpen;
    if (tag.kind == Tag::kClose || cannot_nest(role)) scope_.close(tag.name);
    if (tag.kind == Tag::kClose) return;
    scope_.open(tag.name, role == kDocument ? line_ : 0);
    for (std::size_t i = tag.first_attribute; i < tag.end_attribute; ++i) {
      const TagLine::Attribute& attribute = markup_.attribute(i);
      scope_.add_attribute(attribute.name, unescape(attribute.value, storage_[0]));
    }
  }

  void read_token(std::string_view line) {
    const std::size_t width = split_at_tabs(line, cells_);
    if (width != width_) check_width(line, width);
    if (width == 1 && line.starts_with('<') && line.find('=') != kNowhere &&
        line.find(' ') != kNowhere) {
      throw_broken_tag(line);
    }
    const bool glued = std::exchange(glued_, false);
    if (!scope_.admit(encoder_) || cells_[columns_.word].empty()) return;
    Token token{.form = unescape(cells_[columns_.word], storage_[0]), .glued = glued};
    if (columns_.lemma) token.lemma = unescape(cells_[*columns_.lemma], storage_[1]);
    if (columns_.pos) token.pos = cells_[*columns_.pos];
    encoder_.add(token);
    if (!in_sentence_ && is_full_stop(token.form)) encoder_.end_sentence();
  }

  [[noreturn]] static void throw_broken_tag(std::string_view line) {
    throw BadInput(fmt::format(
        "cannot read the tag {}; a tag stands on one line, and looks like <doc year=\"1990\">",
        abridge(trim(line))));
  }

  void check_width(std::string_view line, std::size_t width) {
    if (columns_.named == 0 && width > 1) columns_.check({line});
    if (width_ == 0 && width >= cells_.size()) {
      width_ = width;
      return;
    }
    if (width == 1 && trim(line).starts_with('<')) throw_broken_tag(line);
    throw BadInput(fmt::format(
        "the line \"{}\" has {} column{}, but {} {}; mend the line, or correct --columns",
        abridge(line), width, width == 1 ? "" : "s",
        width_ == 0 ? "--columns names" : "those before it have",
        width_ == 0 ? cells_.size() : width_));
  }

  Encoder& encoder_;
  std::string document_element_;
  VerticalColumns columns_;
  std::vector<std::string_view> cells_;
  Scope scope_;
  TagLine markup_;
  std::array<std::string, 2> storage_;
  std::uint64_t line_ = 1;
  std::size_t width_ = 0;  // of the token lines so far
  bool replaying_ = false;
  bool in_sentence_ = false;
  bool glued_ = false;
};

}  // namespace

constinit const Format kVertical = {
    .name = "vertical",
    .extensions = "vert,vrt,vertical",
    .sharing = Sharing::kOutlined,
    .cutting = {cut_vertical, kMaxLineBytes,
                "the line is longer than the limit of 16 MiB; check --format"},
    .annotated = true,
    .declares_encoding = true,
    .make_reader = make_reader<VerticalReader>};

}  // namespace lexdrift::corpus
