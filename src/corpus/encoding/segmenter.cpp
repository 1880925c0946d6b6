#include "corpus/encoding/segmenter.hpp"

#include <unicode/brkiter.h>
#include <unicode/locid.h>
#include <unicode/utext.h>

#include <algorithm>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/icu.hpp"
#include "corpus/text/unicode.hpp"
#include "corpus/text/words.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::uint32_t kListed = 1U << 31;
// Beyond these the memory of runs starts afresh, so that it does not grow with the corpus.
constexpr std::size_t kMostRuns = 2'000'000;
constexpr std::size_t kMostListed = 16'000'000;
// Whether a full stop ends a sentence depends on the next letter, which is looked for this far.
constexpr std::size_t kLookAhead = 64;

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

// Appends what decides the end of a sentence before `rest`, which starts with white space.
void append_look_ahead(std::string_view rest, std::string& window) {
  while (!rest.empty() && is_space(rest.front())) rest.remove_prefix(1);
  window += ' ';
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const char c = rest[i];
    if (i >= kLookAhead && starts_character(c)) break;
    window += is_space(c) ? ' ' : c;
    if (is_ascii(c) && isalpha(c) != 0) break;
  }
}

}  // namespace

class Segmenter::Breaks {
 public:
  using Factory = icu::BreakIterator* (*)(const icu::Locale&, UErrorCode&);

  explicit Breaks(Factory factory) {
    IcuStatus status;
    iterator_.reset(factory(icu::Locale::getRoot(), status));
    text_.adoptInstead(utext_openUTF8(nullptr, "", 0, status.pointer()));
    status.check();
  }

  void start(std::string_view text) {
    IcuStatus status;
    utext_openUTF8(text_.getAlias(), text.data(), static_cast<std::int64_t>(text.size()),
                   status.pointer());
    iterator_->setText(text_.getAlias(), status);
    status.check();
  }

  // The end of the next segment, or npos after the last.
  std::size_t next() {
    const std::int32_t end = iterator_->next();
    return end == icu::BreakIterator::DONE ? std::string::npos : static_cast<std::size_t>(end);
  }

 private:
  std::unique_ptr<icu::BreakIterator> iterator_;
  icu::LocalUTextPointer text_;
};

Segmenter::Segmenter(Lexicon& lexicon, Encoder& encoder)
    : lexicon_(lexicon),
      encoder_(encoder),
      words_(std::make_unique<Breaks>(icu::BreakIterator::createWordInstance)),
      sentences_(std::make_unique<Breaks>(icu::BreakIterator::createSentenceInstance)) {}

Segmenter::~Segmenter() = default;

void Segmenter::feed(std::string_view text, Sentences sentences) {
  copy_.assign(text).append(kPadding, ' ');
  feed_padded({copy_.data(), text.size()}, sentences);
}

void Segmenter::feed_padded(std::string_view text, Sentences sentences) {
  if (known_.size() > kMostRuns || lists_.size() > kMostListed) {
    known_ = KeyTable();
    lists_.clear();
  }
  const bool find_sentences = sentences == kFindSentences;
  bool blank_line = false;
  lines_ = 0;
  for_each_word(
      text,
      [&](std::string_view run) {
        blank_line = false;
        const std::uint32_t analysis =
            known_.find_or_add(Key::of_padded(run), [&] { return analyse(run); });
        if (analysis < kListed) {
          encoder_.add(analysis);
        } else {
          emit(analysis, run, {run.end(), text.end()}, find_sentences);
        }
      },
      [&] {
        if (blank_line && find_sentences) encoder_.end_sentence();
        blank_line = true;
        ++lines_;
      });
}

std::uint32_t Segmenter::analyse(std::string_view run) {
  if (run.size() > kMaxTokenBytes) {
    // Before normalising, whose time grows with the square of a word's accents.
    words_->start(run);
    for (std::size_t begin = 0, end = 0; (end = words_->next()) != std::string::npos; begin = end) {
      check_token_length(run.substr(begin, end - begin));
    }
  }
  const std::string text = nfc(run);
  const auto place = static_cast<std::uint32_t>(lists_.size());
  const bool terminal = has_sentence_terminal(text);
  lists_.insert(lists_.end(), {0, terminal ? 1U : 0U});
  words_->start(text);
  bool glued = false;
  for (std::size_t begin = 0, end = 0; (end = words_->next()) != std::string::npos; begin = end) {
    const std::string_view form = std::string_view(text).substr(begin, end - begin);
    const bool visible = !is_invisible(form);
    if (visible) {
      lists_.push_back(lexicon_.type_of({.form = form, .glued = glued}));
      lists_.push_back(static_cast<std::uint32_t>(begin));
      ++lists_[place];
    }
    glued = visible;
  }
  if (lists_[place] != 1 || terminal) return kListed | place;
  const TypeId type = lists_[place + 2];
  lists_.resize(place);
  return type;
}

void Segmenter::emit(std::uint32_t analysis, std::string_view run, std::string_view rest,
                     bool sentences) {
  const std::uint32_t* list = lists_.data() + (analysis & ~kListed);
  std::size_t sentence_end = std::string::npos;
  std::size_t run_end = 0;
  if (sentences && list[1] != 0) {
    if (std::ranges::all_of(run, is_ascii)) {
      window_ = run;
    } else {
      window_ = nfc(run);
    }
    run_end = window_.size();
    append_look_ahead(rest, window_);
    sentences_->start(window_);
    sentence_end = sentences_->next();
  }
  for (const std::uint32_t *token = list + 2, *end = token + 2 * std::size_t{list[0]}; token < end;
       token += 2) {
    for (; sentence_end <= token[1]; sentence_end = sentences_->next()) encoder_.end_sentence();
    encoder_.add(token[0]);
  }
  if (sentence_end <= run_end + 1) encoder_.end_sentence();
}

}  // namespace lexdrift::corpus
