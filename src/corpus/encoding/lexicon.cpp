#include "corpus/encoding/lexicon.hpp"

#include <algorithm>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

bool is_missing_lemma(std::string_view lemma) {
  return lemma == "_" || lemma == "--" || lemma == "<unknown>";
}

}  // namespace

void check_token_length(std::string_view text) {
  if (text.size() <= kMaxTokenBytes) return;
  throw BadInput(fmt::format(
      "the token \"{}\" is longer than the limit of 64 KiB; remove it, or check --format",
      abridge(text, 30)));
}

std::string SurfaceType::signature() const {
  return std::string(glued ? "+" : " ").append(shown).append(1, '\0').append(unit);
}

SurfaceType SurfaceType::of(std::string_view signature) {
  const std::size_t zero = signature.find('\0');
  return {signature.substr(1, zero - 1), signature.substr(zero + 1), signature[0] == '+'};
}

Lexicon::Lexicon(Unit unit, bool lowercase, bool keep_punctuation)
    : unit_(unit), lowercase_(lowercase), keep_punctuation_(keep_punctuation), traits_{0} {
  types_.add(SurfaceType().signature());  // kEndType
}

TypeId Lexicon::type_of(Token token) {
  token.punctuation = token.punctuation || token.pos == "PUNCT";
  if (unit_ == Unit::kWord || is_missing_lemma(token.lemma)) token.lemma = {};
  if (unit_ != Unit::kLemmaPos || token.pos == "_") token.pos = {};

  // The parts, with zero bytes between them. No bare form holds one, so the keys cannot clash.
  const std::string_view shown = token.shown.value_or("");
  const std::size_t room =
      token.form.size() + token.lemma.size() + token.pos.size() + shown.size() + kPadding;
  if (key_.size() < room) key_.resize(room);
  char* out = std::ranges::copy(token.form, key_.data()).out;
  *out++ = '\0';
  *out++ = static_cast<char>((token.glued ? 1 : 0) | (token.punctuation ? 2 : 0) |
                             (token.shown ? 4 : 0));
  out = std::ranges::copy(token.lemma, out).out;
  if (!token.pos.empty() || token.shown) {
    for (const std::string_view part : {token.pos, shown}) {
      *out++ = '\0';
      out = std::ranges::copy(part, out).out;
    }
  }
  return known_.find_or_add(Key::of_padded({key_.data(), out}), [&] { return add(token); });
}

TypeId Lexicon::add_bare(std::string_view form) {
  return find_wide_space(form).empty() ? add({.form = form}) : kSeveralForms;
}

TypeId Lexicon::add(const Token& token) {
  for (const std::string_view part :
       {token.form, token.lemma, token.pos, token.shown.value_or("")}) {
    check_token_length(part);
  }
  if (types_.size() >= kMaxTypes) throw BadInput("the corpus has more than 2^30 different tokens");

  const bool word = !token.punctuation && has_letter_or_digit(token.form);
  std::string unit;
  if (word || keep_punctuation_) {
    unit = to_unit(squeeze(token.lemma.empty() ? token.form : token.lemma), lowercase_);
  }
  if (!unit.empty() && !token.pos.empty()) unit += kPosSeparator + nfc(squeeze(token.pos));
  traits_.push_back((unit.empty() ? 0 : kCounted) | (token.lemma.empty() ? 0 : kHasLemma) |
                    (token.pos.empty() ? 0 : kHasTag));
  const std::string shown = nfc(squeeze(token.shown.value_or(token.form)));
  return types_.add(SurfaceType{shown, unit, token.glued}.signature());
}

std::uint32_t Lexicon::count(std::span<const TypeId> tokens) {
  std::uint64_t* counts = types_.values().data();
  const std::uint8_t* traits = traits_.data();
  std::uint32_t words = 0;
  for (const TypeId type : tokens) {
    ++counts[type];
    words += traits[type] & kCounted;
  }
  return words;
}

Coverage Lexicon::coverage() const {
  Coverage coverage;
  for (std::size_t type = 0; type < traits_.size(); ++type) {
    if ((traits_[type] & kCounted) == 0) continue;
    const std::uint64_t count = types_.values()[type];
    coverage.tokens += count;
    coverage.lemmas += (traits_[type] & kHasLemma) != 0 ? count : 0;
    coverage.tags += (traits_[type] & kHasTag) != 0 ? count : 0;
  }
  return coverage;
}

}  // namespace lexdrift::corpus
