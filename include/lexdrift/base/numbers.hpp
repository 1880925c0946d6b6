#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace lexdrift {

// The number that all of `text` spells, in any locale. A real one may be infinite or NaN.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* last = text.data() + text.size();
  const auto [end, failure] = std::from_chars(text.data(), last, number);
  if (failure != std::errc() || end != last) return std::nullopt;
  return number;
}

}  // namespace lexdrift
