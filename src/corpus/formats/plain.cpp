// The formats without markup, in which a file is a document.

#include <array>
#include <span>
#include <utility>

#include "corpus/encoding/segmenter.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/formats/lines.hpp"
#include "corpus/text/words.hpp"

namespace lexdrift::corpus {
namespace {

std::size_t cut_between_words(std::string_view cell) {
  for (std::size_t at = 1; at < cell.size(); ++at) {
    if (is_space(cell[at - 1]) && !is_space(cell[at])) return at;
  }
  return kNowhere;
}

std::size_t cut_tokens(std::string_view cell) {
  const std::size_t line = next_line(cell);
  return line != kNowhere ? line : cut_between_words(cell);
}

// Best between paragraphs. Else between words, where no full stop waits for the next letter.
std::size_t cut_text(std::string_view cell) {
  if (const std::size_t cut = cut_after_blank_line(cell); cut != kNowhere) return cut;
  const auto is_letter = [](unsigned char c) { return isalpha(c) != 0 || c >= 0x80; };
  std::size_t word = kNowhere;
  for (std::size_t at = 1; at < cell.size(); ++at) {
    if (is_space(cell[at - 1]) && !is_space(cell[at])) word = at;
    if (word == kNowhere || !is_space(cell[at]) || is_space(cell[at - 1])) continue;
    const std::string_view run = cell.substr(word, at - word);
    if (std::ranges::all_of(run, is_letter) && find_invalid_utf8(run) == kNowhere &&
        has_letter_or_digit(run) && !has_sentence_terminal(run)) {
      return at;
    }
  }
  if (cell.size() <= kMaxTokenBytes) return kNowhere;
  if (const std::size_t cut = cut_tokens(cell); cut != kNowhere) return cut;
  // Chinese and Japanese need no spaces.
  constexpr std::string_view kIdeographicStop = "\u3002";
  const std::size_t stop = cell.find(kIdeographicStop);
  return stop != kNowhere ? stop + kIdeographicStop.size() : kNowhere;
}

class TokensReader : public Reader {
 public:
  explicit TokensReader(const Workspace& workspace)
      : workspace_(workspace), context_(workspace.fields.blank_context()) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view text) override {
    line_ = chunk.first_line;
    if (!workspace_.encoder.admit(context_)) return;
    // Words are looked up in batches, so that the waits for a large vocabulary's memory overlap.
    std::array<Item, 64> items;
    std::size_t count = 0;
    const auto hold = [&](std::string_view word, Key key) {
      items[count++] = {word, key};
      if (count == items.size()) add(std::span(items).first(std::exchange(count, 0)));
    };
    for_each_word(
        text,
        [&](std::string_view word) {
          const Key key = Key::of_padded(word);
          workspace_.lexicon.prefetch(key);
          hold(word, key);
        },
        [&] { hold({}, {}); });
    add(std::span(items).first(count));
  }

  std::uint64_t line() const override { return line_; }

 private:
  struct Item {
    std::string_view word;  // empty for the end of a line
    Key key;
  };

  void add(std::span<const Item> items) {
    Encoder& encoder = workspace_.encoder;
    Lexicon& lexicon = workspace_.lexicon;
    for (const auto& [word, key] : items) {
      if (word.empty()) {
        encoder.end_sentence();
        ++line_;
      } else if (const TypeId type = lexicon.type_of(word, key); type != Lexicon::kSeveralForms) {
        encoder.add(type);
      } else {
        add_several(word);
      }
    }
  }

  void add_several(std::string_view words) {
    while (!words.empty()) {
      const std::string_view space = find_wide_space(words);
      const std::string_view word(words.begin(), space.empty() ? words.end() : space.begin());
      if (!word.empty()) workspace_.encoder.add(workspace_.lexicon.type_of_padded(word));
      words.remove_prefix(word.size() + space.size());
    }
  }

  Workspace workspace_;
  Context context_;
  std::uint64_t line_ = 1;
};

class TextReader : public Reader {
 public:
  explicit TextReader(const Workspace& workspace)
      : encoder_(workspace.encoder),
        segmenter_(workspace.lexicon, workspace.encoder),
        context_(workspace.fields.blank_context()) {}

  void read(const InputFile& /*file*/, const Chunk& chunk, std::string_view text) override {
    first_line_ = chunk.first_line;
    admitted_ = false;
    admitted_ = encoder_.admit(context_);
    if (admitted_) segmenter_.feed_padded(text);
  }

  std::uint64_t line() const override { return first_line_ + (admitted_ ? segmenter_.lines() : 0); }

 private:
  Encoder& encoder_;
  Segmenter segmenter_;
  Context context_;
  std::uint64_t first_line_ = 1;
  bool admitted_ = false;
};

constexpr std::string_view kNoSpace =
    "16 MiB pass here without a word's end, and a token may have 64 KiB; check --format";

}  // namespace

constinit const Format kText = {.name = "text",
                                .extensions = "txt,text",
                                .sharing = Sharing::kAnyChunk,
                                .cutting = {cut_text, kMaxLineBytes, kNoSpace},
                                .annotated = false,
                                .make_reader = make_reader<TextReader>};

constinit const Format kTokens = {.name = "tokens",
                                  .extensions = "tok,tokens",
                                  .sharing = Sharing::kAnyChunk,
                                  .cutting = {cut_tokens, kMaxLineBytes, kNoSpace},
                                  .annotated = false,
                                  .make_reader = make_reader<TokensReader>};

}  // namespace lexdrift::corpus
