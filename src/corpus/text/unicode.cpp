#include "corpus/text/unicode.hpp"

#include <fmt/core.h>
#include <strings.h>
#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>

#include "corpus/text/icu.hpp"
#include "lexdrift/base/spelling.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::string_view kSoftHyphen = "\u00AD";

// The offset of the first character that passes the test, or npos. Invalid bytes are negative.
template <class Test>
std::size_t find_character(std::string_view text, Test test) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  for (std::size_t next = 0; next < text.size();) {
    const std::size_t at = next;
    UChar32 c = 0;
    U8_NEXT(bytes, next, text.size(), c);
    if (test(c)) return at;
  }
  return std::string_view::npos;
}

template <class Test>
bool any_character(std::string_view text, Test test) {
  return find_character(text, test) != std::string_view::npos;
}

// Collects what `convert(text, sink, status)` writes.
template <class Convert>
std::string converted(std::string_view text, Convert convert) {
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  IcuStatus status;
  convert(icu::StringPiece(text.data(), static_cast<std::int32_t>(text.size())), sink, status);
  status.check();
  return result;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view with) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;) {
    result.append(text.substr(0, at)).append(with);
    text.remove_prefix(at + old.size());
  }
  return result.append(text);
}

}  // namespace

std::string nfc(std::string_view text) {
  return converted(text, [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
    const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
    if (normalizer != nullptr) normalizer->normalizeUTF8(0, in, out, nullptr, status);
  });
}

std::string fold_case(std::string_view text) {
  return nfc(converted(nfc(text), [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
    icu::CaseMap::utf8Fold(0, in, out, nullptr, status);
  }));
}

std::u32string code_points(std::string_view text) {
  std::u32string points;
  find_character(text, [&](UChar32 c) {
    points += c < 0 ? U'\uFFFD' : static_cast<char32_t>(c);
    return false;
  });
  return points;
}

std::string to_unit(std::string_view word, bool lowercase) {
  // Which apostrophe a text has depends on what it was typed with, and so on its age.
  std::string unit = replaced(replaced(word, kSoftHyphen, ""), "\u2019", "'");
  if (lowercase) {
    unit = converted(unit, [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
      icu::CaseMap::utf8ToLower("", 0, in, out, nullptr, status);
    });
  }
  return nfc(unit);
}

std::string fold_name(std::string_view name) { return fold_case(trimmed(name)); }

std::string fold_value(std::string_view value) {
  if (value.ends_with('.')) value.remove_suffix(1);
  return converted(value, [](icu::StringPiece in, icu::ByteSink& out, UErrorCode& status) {
    const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (normalizer != nullptr) normalizer->normalizeUTF8(0, in, out, nullptr, status);
  });
}

std::string_view find_wide_space(std::string_view text) {
  std::size_t bytes = 0;
  const std::size_t at = find_character(text, [&](UChar32 c) {
    bytes = c < 0x800 ? 2 : 3;
    return c >= 0x80 && u_isUWhiteSpace(c) != 0;
  });
  return at != std::string_view::npos ? text.substr(at, bytes) : std::string_view();
}

bool has_letter_or_digit(std::string_view text) {
  return any_character(
      text, [](UChar32 c) { return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_N_MASK)) != 0; });
}

bool has_sentence_terminal(std::string_view text) {
  return any_character(text, [](UChar32 c) {
    const std::int32_t kind = u_getIntPropertyValue(c, UCHAR_SENTENCE_BREAK);
    return kind == U_SB_ATERM || kind == U_SB_STERM || kind == U_SB_SEP;
  });
}

bool is_invisible(std::string_view text) {
  return !any_character(text, [](UChar32 c) {
    return (U_GET_GC_MASK(c) & (U_GC_Z_MASK | U_GC_CC_MASK | U_GC_CF_MASK)) == 0;
  });
}

std::size_t find_invalid_utf8(std::string_view text) {
  return find_character(text, [](UChar32 c) { return c < 0; });
}

std::string squeeze(std::string_view text) {
  std::string result;
  for (const char c : trim(text)) {
    if (!is_space(c)) {
      result += c;
    } else if (result.back() != ' ') {
      result += ' ';
    }
  }
  return result;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find(separator, begin), text.size());
    pieces.emplace_back(trim(text.substr(begin, end - begin)));
    begin = end + 1;
  }
  return pieces;
}

bool equal_ignoring_ascii_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a.empty() || strncasecmp(a.data(), b.data(), a.size()) == 0);
}

std::string abridge(std::string_view text, std::size_t bytes) {
  const std::string_view start = text.substr(0, bytes);
  std::string result(start.substr(0, find_invalid_utf8(start)));
  const bool shortened = result.size() < text.size();
  std::ranges::replace_if(result, is_space, ' ');
  return shortened ? result + "..." : result;
}

std::string list_some(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(items.size(), most); ++i) {
    text += (i > 0 ? ", " : "") + abridge(items[i], 120);
  }
  if (items.size() > most) text += fmt::format(" and {} more", items.size() - most);
  return items.empty() ? "none" : text;
}

}  // namespace lexdrift::corpus
