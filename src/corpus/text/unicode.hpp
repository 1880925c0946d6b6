#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/corpus/strings.hpp"

// More operations on UTF-8.

namespace lexdrift::corpus {

// A word as the vocabulary spells it: NFC, without soft hyphens, with straight apostrophes, and in
// lower case if asked.
std::string to_unit(std::string_view word, bool lowercase);

// A field's name as it is compared: whatever its letter case and the space around it.
std::string fold_name(std::string_view name);

// The same for values that differ only in letter case, width or a last full stop.
std::string fold_value(std::string_view value);

// The first white space outside ASCII, such as a no-break space; empty if there is none.
std::string_view find_wide_space(std::string_view text);

bool has_letter_or_digit(std::string_view text);
bool has_sentence_terminal(std::string_view text);
// Nothing but white space and invisible formatting characters.
bool is_invisible(std::string_view text);

// ASCII white space and control characters.
constexpr bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool starts_character(char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

// Trimmed, and with one space for each run of white space.
std::string squeeze(std::string_view text);

// The pieces between separators, trimmed.
std::vector<std::string> split(std::string_view text, char separator);

bool equal_ignoring_ascii_case(std::string_view a, std::string_view b);

// "a, b, c and 7 more".
std::string list_some(const std::vector<std::string>& items, std::size_t most);

}  // namespace lexdrift::corpus
