#include "lexdrift/base/spelling.hpp"

#include <array>
#include <utility>

namespace lexdrift {

std::string nearest_name(std::string_view given, std::span<const std::string> names) {
  given = given.substr(0, 64);  // longer than any name
  return *std::ranges::min_element(names, {}, [given](std::string_view name) {
    const bool related = given.size() > 2 && (name.starts_with(given) || given.starts_with(name));
    const std::size_t distance = edit_distance(given, name);
    return std::pair(related ? std::min<std::size_t>(distance, 1) : distance, distance);
  });
}

std::string trimmed(std::string_view text) {
  constexpr std::array<std::string_view, 5> kSpaces{" ", "\t", "\r", "\n", "\u00A0"};
  for (std::size_t before = 0; std::exchange(before, text.size()) != text.size();) {
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return std::string(text);
}

}  // namespace lexdrift
