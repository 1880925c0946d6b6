#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {

// How many of the eight bytes at `at` come before the first space.
inline std::size_t bytes_before_space(const char* at) {
  constexpr std::uint64_t kHighBits = 0x8080808080808080;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  // With its high bit set, a byte cannot borrow from the next. It loses that bit if below 0x21.
  const std::uint64_t spaces = ~(((bytes | kHighBits) - 0x2121212121212121) | bytes) & kHighBits;
  return static_cast<std::size_t>(std::countr_zero(spaces)) / 8;
}

// Calls `on_word(word)` for each run between white space, and `on_line_end()` for each newline.
// The text must be padded. Words of up to 15 bytes take no branch that depends on their length.
template <class OnWord, class OnLineEnd>
void for_each_word(std::string_view text, OnWord on_word, OnLineEnd on_line_end) {
  for (const char *at = text.data(), *end = at + text.size(); at < end; ++at) {
    const std::size_t first = bytes_before_space(at);
    std::size_t size = first + (first / 8) * bytes_before_space(at + 8);
    if (size == 16) [[unlikely]] {
      while (!is_space(at[size])) ++size;
    }
    if (size > 0) on_word(std::string_view(at, size));
    at += size;
    if (*at == '\n') on_line_end();
  }
}

}  // namespace lexdrift::corpus
