#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace lexdrift::cli {

struct IniEntry {
  std::size_t line = 0;
  std::string key;  // spelt as options are: lower case, with hyphens
  std::string value;
  bool has_value = false;  // false for a line without "="
  // The value was cut at something like " #2", which may as well have been a part of it.
  bool doubtful_comment = false;
};

// The entries of an INI file in UTF-8. [Sections] are only headings. Every line that is no comment
// gives an entry, and the caller judges it.
std::vector<IniEntry> parse_ini(std::string_view text);

}  // namespace lexdrift::cli
