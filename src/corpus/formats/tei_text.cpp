#include "corpus/formats/tei_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

using namespace std::string_view_literals;

// Running text is handed over when there is this much, even if its paragraph goes on.
constexpr std::size_t kHeldBytes = 1 << 20;

constexpr std::array kBlockElements = {
    "p"sv,          "head"sv,     "lg"sv,       "sp"sv,       "speaker"sv,   "stage"sv,
    "item"sv,       "ab"sv,       "cell"sv,     "row"sv,      "list"sv,      "table"sv,
    "posting"sv,    "post"sv,     "note"sv,     "body"sv,     "front"sv,     "back"sv,
    "text"sv,       "opener"sv,   "closer"sv,   "signed"sv,   "salute"sv,    "byline"sv,
    "dateline"sv,   "trailer"sv,  "argument"sv, "epigraph"sv, "titlePart"sv, "docAuthor"sv,
    "docImprint"sv, "castItem"sv, "figure"sv,   "caption"sv,  "label"sv};
constexpr std::array kSpaceElements = {
    "l"sv,     "lb"sv,      "pb"sv,       "cb"sv,    "gap"sv,  "space"sv,    "pause"sv,
    "vocal"sv, "kinesic"sv, "incident"sv, "quote"sv, "bibl"sv, "addrLine"sv, "milestone"sv};

template <class Names>
bool among(std::string_view name, const Names& names) {
  return std::ranges::find(names, name) != names.end();
}

// ParlaMint has it in msd="UposTag=NOUN|Case=Nom".
std::string_view universal_tag(std::string_view features) {
  constexpr std::string_view kKey = "UposTag=";
  if (features.size() < kKey.size() ||
      !equal_ignoring_ascii_case(features.substr(0, kKey.size()), kKey)) {
    return {};
  }
  features.remove_prefix(kKey.size());
  return features.substr(0, features.find('|'));
}

}  // namespace

TeiText::TeiText(const Workspace& workspace, Scope& scope)
    : workspace_(workspace), scope_(scope), segmenter_(workspace.lexicon, workspace.encoder) {}

void TeiText::start_file() {
  has_lemmas_ = false;
  has_text_ = false;
  glues_next_ = false;
  joining_ = false;
}

void TeiText::end_file(const InputFile& file) {
  if (!has_text_) return;
  Findings& findings = workspace_.findings;
  std::string& example = has_lemmas_ ? findings.lemmatised_file : findings.plain_file;
  if (example.empty()) example = file.name;
}

TeiText::Role TeiText::role_of(std::string_view name) const {
  const Role parent = open_.empty() ? Role::kBlock : open_.back();
  if (parent == Role::kSkipped) return Role::kSkipped;
  if (name == "w" || name == "pc") return Role::kToken;
  if (among(name, workspace_.options.skip_elements)) return Role::kSkipped;
  // Of two readings, the one that the editor corrected, regularised or expanded.
  if (parent == Role::kChoice && (name == "sic" || name == "orig" || name == "abbr")) {
    return Role::kSkipped;
  }
  if (name == "choice") return Role::kChoice;
  if (token_depth_ > 0) return name == "c" ? Role::kCharacter : Role::kInToken;
  if (name == "s") return Role::kSentence;
  if (name == "u") return Role::kUtterance;
  if (among(name, kBlockElements) || name.starts_with("div") ||
      (name == "seg" && parent == Role::kUtterance)) {
    return Role::kBlock;
  }
  return among(name, kSpaceElements) ? Role::kSpace : Role::kInline;
}

bool TeiText::open(std::string_view name, const Attributes& attributes) {
  const Role role = role_of(name);
  // A note stands between words, whereas a deletion or another reading may stand inside one.
  const bool apart = role == Role::kSkipped && (name == "note" || name == "fw") &&
                     (open_.empty() || open_.back() != Role::kSkipped);
  open_.push_back(role);
  if (role == Role::kToken) open_token(name, attributes);
  if ((role == Role::kSpace || apart) && token_depth_ == 0) add_space(attributes);
  if (role == Role::kBlock || role == Role::kSentence || role == Role::kUtterance) end_block();
  if (role == Role::kSentence) ++sentences_;
  return role != Role::kSkipped && token_depth_ == 0;
}

void TeiText::close() {
  const Role role = open_.back();
  open_.pop_back();
  if (role == Role::kToken && --token_depth_ == 0) close_token();
  if (role == Role::kSpace && !joining_ && !running_.empty()) running_ += ' ';
  if (role == Role::kBlock || role == Role::kSentence || role == Role::kUtterance) end_block();
  if (role == Role::kSentence) --sentences_;
}

void TeiText::add_space(const Attributes& attributes) {
  if (running_.empty() || joining_) return;
  if (attributes["break"] != "no") {
    running_ += ' ';
    return;
  }
  running_.resize(running_.find_last_not_of(' ') + 1);
  for (const std::string_view hyphen : {"-", "\u00AC", "\u2010", "\u2E17"}) {
    if (running_.ends_with(hyphen)) running_.resize(running_.size() - hyphen.size());
  }
  joining_ = true;
}

void TeiText::add_text(std::string_view text) {
  const Role role = open_.empty() ? Role::kBlock : open_.back();
  if (role == Role::kSkipped || role == Role::kChoice) return;
  if (token_depth_ > 0) {
    // Beyond the limit it is refused anyway.
    if (words_[0].form.size() <= kMaxTokenBytes) words_[0].form += text;
    if (role == Role::kCharacter ? has_letter_or_digit(text) : !trim(text).empty()) {
      word_end_ = words_[0].form.size();
    }
    if (token_depth_ > 1 && words_[word_count_ - 1].form.size() <= kMaxTokenBytes) {
      words_[word_count_ - 1].form += text;
    }
    return;
  }
  if (running_.empty() || joining_) {
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    if (text.empty()) return;
  }
  joining_ = false;
  if (scope_.changed() && !trim(text).empty()) flush();
  if (running_.empty() && !scope_.admit(workspace_.encoder)) return;
  has_text_ = true;
  const auto added = static_cast<std::ptrdiff_t>(running_.size());
  running_ += text;
  // The layout of XML means nothing, not even its blank lines.
  std::replace(running_.begin() + added, running_.end(), '\n', ' ');
  if (running_.size() <= kHeldBytes) return;
  const std::size_t space = running_.rfind(' ');
  flush(space == 0 ? kNowhere : space);
}

void TeiText::flush(std::size_t bytes) {
  if (running_.empty()) return;
  segmenter_.feed(std::string_view(running_).substr(0, bytes),
                  sentences_ > 0 ? Segmenter::kWithinSentence : Segmenter::kFindSentences);
  running_.erase(0, bytes);
}

void TeiText::end_block() {
  flush();
  joining_ = false;
  workspace_.encoder.end_sentence();
}

void TeiText::open_token(std::string_view name, const Attributes& attributes) {
  if (token_depth_++ == 0) {
    flush();
    word_count_ = 0;
    word_end_ = 0;
    glued_ = std::exchange(glues_next_, false);
  }
  if (word_count_ >= kMaxNesting) {
    throw BadInput(fmt::format("a token holds more than the limit of {} others", kMaxNesting));
  }
  if (word_count_ == words_.size()) words_.emplace_back();
  Word& word = words_[word_count_++];
  word.form.clear();
  word.norm.clear();
  word.lemma.clear();
  word.pos.clear();
  word.punctuation = name == "pc";
  attributes.for_each([&](std::string_view attribute, std::string_view value) {
    if (attribute == "lemma" || attribute == "hw") {
      word.lemma = trim(value);
    } else if (attribute == "pos") {
      word.pos = trim(value);
    } else if (attribute == "msd" && word.pos.empty()) {
      word.pos = universal_tag(value);
    } else if (attribute == "norm" && token_depth_ > 1) {
      word.norm = value;
    } else if (attribute == "join" && token_depth_ == 1) {
      glued_ = glued_ || value == "left" || value == "both";
      glues_next_ = value == "right" || value == "both";
    }
  });
}

void TeiText::close_token() {
  Encoder& encoder = workspace_.encoder;
  if (!scope_.admit(encoder)) return;
  const std::string_view whole = trim(words_[0].form);
  // As in CoNLL-U, the words of a contraction are counted, and the contraction is shown.
  const bool contraction = word_count_ > 1 && words_[0].lemma.empty();
  for (std::size_t i = contraction ? 1 : 0; i < (contraction ? word_count_ : 1); ++i) {
    const Word& word = words_[i];
    Token token{.form = trim(word.norm.empty() ? word.form : word.norm),
                .lemma = word.lemma,
                .pos = word.pos,
                .glued = glued_ || i > 1,
                .punctuation = word.punctuation};
    if (contraction) token.shown = i == 1 ? whole : "";
    if (const auto bare = trim(std::string_view(word.form).substr(0, word_end_));
        !contraction && !bare.empty() && bare.size() < whole.size()) {
      token.shown = std::exchange(token.form, bare);
    }
    if (contraction && token.form.empty()) token.form = word.lemma;
    if (token.form.empty()) continue;
    encoder.add(token);
    has_text_ = true;
    has_lemmas_ = has_lemmas_ || !word.lemma.empty();
  }
  if (sentences_ == 0 && is_full_stop(whole)) encoder.end_sentence();
}

}  // namespace lexdrift::corpus
