#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/cache/layout.hpp"
#include "corpus/cache/string_table.hpp"
#include "corpus/text/key_table.hpp"

namespace lexdrift::corpus {

enum class Unit : std::uint8_t { kWord, kLemma, kLemmaPos };

// A token as a reader found it.
struct Token {
  std::string_view form;
  std::string_view lemma;
  std::string_view pos;
  std::optional<std::string_view> shown;  // in concordances, where that is not the form
  bool glued = false;                     // to the token before
  bool punctuation = false;               // by its annotation; otherwise its form decides
};

// Throws BadInput for a form or a lemma past the limit.
void check_token_length(std::string_view text);

// A surface type, as one string: its flags, what is shown, a zero byte, and the unit.
struct SurfaceType {
  std::string_view shown;
  std::string_view unit;  // empty if the type is not counted
  bool glued = false;

  std::string signature() const;
  static SurfaceType of(std::string_view signature);
};

// How many counted tokens had which annotation.
struct Coverage {
  std::uint64_t tokens = 0;
  std::uint64_t lemmas = 0;
  std::uint64_t tags = 0;
};

// The surface types that one worker has met, numbered as they came. Normalising and classifying
// happen once a type, so a token costs one look-up of its raw bytes.
class Lexicon {
 public:
  Lexicon(Unit unit, bool lowercase, bool keep_punctuation);

  static constexpr TypeId kSeveralForms = 0xFFFFFFFF;

  // For a bare form in padded text; kSeveralForms if it holds white space from outside ASCII.
  TypeId type_of_padded(std::string_view form) { return type_of(form, Key::of_padded(form)); }
  TypeId type_of(std::string_view form, Key key) {
    return known_.find_or_add(key, [&] { return add_bare(form); });
  }
  void prefetch(Key key) const { known_.prefetch(key); }
  TypeId type_of(Token token);

  // Counts the tokens, and returns how many of them are words.
  std::uint32_t count(std::span<const TypeId> tokens);

  // Signatures with their counts.
  const StringList& types() const { return types_; }
  Coverage coverage() const;

 private:
  enum Trait : std::uint8_t { kCounted = 1, kHasLemma = 2, kHasTag = 4 };

  TypeId add_bare(std::string_view form);
  TypeId add(const Token& token);

  Unit unit_;
  bool lowercase_;
  bool keep_punctuation_;
  KeyTable known_;
  std::vector<char> key_;
  StringList types_;
  std::vector<std::uint8_t> traits_;
};

}  // namespace lexdrift::corpus
