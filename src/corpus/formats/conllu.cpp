// CoNLL-U, as Universal Dependencies and KorAP write it.

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "corpus/encoding/encoder.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

enum Column : std::uint8_t { kId, kForm, kLemma, kUpos, kXpos, kMisc = 9, kColumns };

// "# key = value".
struct Comment {
  explicit Comment(std::string_view whole) : line(whole) {
    const std::size_t sign = line.find('=');
    key = trim(line.substr(1, sign - 1));
    if (sign != kNowhere) value = trim(line.substr(sign + 1));
  }

  bool names_document() const {
    return equal_ignoring_ascii_case(key, "newdoc id") || equal_ignoring_ascii_case(key, "text_id");
  }
  bool starts_document() const {
    return names_document() || equal_ignoring_ascii_case(key, "newdoc");
  }

  std::string_view line;
  std::string_view key;
  std::string_view value;
};

// A comment holds until its key comes again or a new document starts. Those of one sentence take
// effect together, so that the order of "# newdoc" and "# year" does not matter.
class Comments {
 public:
  explicit Comments(FieldMatcher& fields) : fields_(fields), lines_(fields.wanted().size()) {}

  void clear() {
    pending_.clear();
    new_document_ = false;
    document_ = {};
    std::ranges::fill(lines_, "");
  }

  void add(const Comment& comment) {
    if (comment.starts_document() && (!new_document_ || comment.names_document())) {
      new_document_ = true;
      document_ = comment.line;
    }
    if (comment.value.empty()) return;
    FieldSet fields = fields_.match(comment.key);
    if (comment.names_document()) fields |= fields_.match("id");
    if (fields != 0) pending_.emplace_back(fields, comment.line);
  }

  enum Change : std::uint8_t { kNothing, kValues, kDocument };

  Change take_effect() {
    const Change change = new_document_ ? kDocument : pending_.empty() ? kNothing : kValues;
    if (std::exchange(new_document_, false)) std::ranges::fill(lines_, "");
    for (const auto& [fields, line] : pending_) {
      for_each_field(fields, [&, text = line](std::size_t field) { lines_[field] = text; });
    }
    pending_.clear();
    return change;
  }

  void describe(Context& context) const {
    const auto value = [](std::string_view line) {
      return line.empty() ? "" : Comment(line).value;
    };
    context.id = value(document_);
    for (std::size_t i = 0; i < lines_.size(); ++i) context.values[i] = value(lines_[i]);
  }

  // The lines that hold now.
  std::string outline() const {
    std::string text;
    if (!document_.empty()) text.append(document_).append("\n");
    for (const std::string_view line : lines_) {
      if (!line.empty()) text.append(line).append("\n");
    }
    return text + '\n';
  }

 private:
  FieldMatcher& fields_;
  std::vector<std::pair<FieldSet, std::string_view>> pending_;
  bool new_document_ = false;
  std::string_view document_;
  std::vector<std::string_view> lines_;  // by field
};

class ConlluReader : public Reader {
 public:
  explicit ConlluReader(const Workspace& workspace)
      : encoder_(workspace.encoder),
        comments_(workspace.fields),
        context_(workspace.fields.blank_context()) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view text) override {
    skim(chunk.prelude);
    context_.line = 0;
    changed_ = true;
    line_ = chunk.first_line;
    end_sentence();
    for_each_line(text, [&](std::string_view line) {
      check_line_length(line);
      read_line(line);
      ++line_;
    });
    end_sentence();
  }

  std::uint64_t line() const override { return line_; }

  std::string outline(std::string_view text, bool /*from_start*/) override {
    skim(text);
    return comments_.outline();
  }

 private:
  void skim(std::string_view text) {
    comments_.clear();
    bool after_comment = false;
    for_each_line(text, [&](std::string_view line) {
      line = trim(line);
      if (line.starts_with('#')) {
        comments_.add(Comment(line));
      } else if (after_comment) {
        comments_.take_effect();
      }
      after_comment = line.starts_with('#');
    });
    comments_.take_effect();
  }

  void read_line(std::string_view line) {
    const std::string_view trimmed = trim(line);
    if (trimmed.starts_with('#')) {
      const Comment comment(trimmed);
      if (comment.key == "global.columns" &&
          !squeeze(comment.value).starts_with("ID FORM LEMMA UPOS XPOS")) {
        throw BadInput("the columns are not those of CoNLL-U; save the file with its usual ten");
      }
      comments_.add(comment);
      after_comment_ = true;
      return;
    }
    if (std::exchange(after_comment_, false)) {
      const Comments::Change change = comments_.take_effect();
      changed_ = changed_ || change != Comments::kNothing;
      if (change == Comments::kDocument) {
        encoder_.end_document();
        context_.line = line_;
      }
    }
    if (trimmed.empty()) {
      end_sentence();
    } else {
      read_token(line);
    }
  }

  void end_sentence() {
    encoder_.end_sentence();
    glued_ = false;
    range_end_ = 0;
    last_id_ = 0;
  }

  void read_token(std::string_view line) {
    if (const std::size_t width = split_at_tabs(line, cells_); width != kColumns) {
      throw BadInput(fmt::format(
          "the line \"{}\" has {} column{}, where CoNLL-U has 10 with tabs between them; mend it, "
          "or give --format vertical and --columns",
          abridge(line), width, width == 1 ? "" : "s"));
    }
    const char* end = cells_[kId].data() + cells_[kId].size();
    std::uint64_t id = 0;
    std::uint64_t second = 0;
    auto parsed = std::from_chars(cells_[kId].data(), end, id);
    const char mark = parsed.ec == std::errc() && parsed.ptr < end ? *parsed.ptr : '\0';
    if (mark == '-' || mark == '.') parsed = std::from_chars(parsed.ptr + 1, end, second);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
      throw BadInput(fmt::format("\"{}\" is not a token's number; mend the line, or check --format",
                                 abridge(cells_[kId])));
    }
    if (mark == '.') return;  // an empty node, which stands for no text
    if (id <= last_id_) end_sentence();
    if (std::exchange(changed_, false)) {
      comments_.describe(context_);
      admitted_ = encoder_.admit(context_);
    }
    const bool glues_next = cells_[kMisc].find("SpaceAfter=No") != kNowhere;
    if (mark == '-') {
      range_end_ = second + 1;
      range_form_ = cells_[kForm];
      range_glues_next_ = glues_next;
      return;
    }
    last_id_ = id;
    Token token{.form = cells_[kForm],
                .lemma = cells_[kLemma],
                .pos = cells_[kUpos] != "_" ? cells_[kUpos] : cells_[kXpos],
                .glued = std::exchange(glued_, glues_next)};
    // The words of a contraction are counted, and the contraction is shown.
    if (id < range_end_) {
      token.shown = std::exchange(range_form_, "");
      glued_ = id + 1 < range_end_ || range_glues_next_;
    }
    if (admitted_) encoder_.add(token);
  }

  Encoder& encoder_;
  Comments comments_;
  Context context_;
  std::array<std::string_view, kColumns> cells_;
  std::uint64_t line_ = 1;
  bool after_comment_ = false;
  bool changed_ = true;
  bool admitted_ = false;
  bool glued_ = false;
  std::uint64_t last_id_ = 0;
  std::uint64_t range_end_ = 0;  // the first number after a contraction
  std::string_view range_form_;
  bool range_glues_next_ = false;
};

}  // namespace

constinit const Format kConllu = {
    .name = "conllu",
    .extensions = "conllu,conll",
    .sharing = Sharing::kOutlined,
    .cutting = {cut_after_blank_line, 4 * kMaxLineBytes,
                "the sentence is longer than the limit of 64 MiB; CoNLL-U has a blank line after "
                "each one"},
    .annotated = true,
    .make_reader = make_reader<ConlluReader>};

}  // namespace lexdrift::corpus
