// Boost's own reader cuts values at any '#', knows no quotes and gives no line numbers.
#include "cli/ini.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "lexdrift/base/spelling.hpp"

namespace lexdrift::cli {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kQuotes{
    {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}, {"‘", "’"}}};

bool is_blank(char c) { return c == ' ' || c == '\t'; }

// A comment starts at a '#' or ';' that is first or follows a blank.
std::size_t find_comment(std::string_view text) {
  std::size_t at = text.find_first_of("#;");
  while (at != kNone && at > 0 && !is_blank(text[at - 1])) at = text.find_first_of("#;", at + 1);
  return at;
}

std::string without_comment(std::string_view text) {
  return trimmed(text.substr(0, find_comment(text)));
}

std::string spelt_as_option(std::string key) {
  for (char& c : key) {
    c = c == '_' || c == ' ' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return key.starts_with("--") ? key.substr(2) : key;
}

void read_value(std::string_view text, IniEntry& entry) {
  entry.has_value = true;
  for (const auto& [open, close] : kQuotes) {
    if (!text.starts_with(open)) continue;
    const std::size_t end = text.find(close, open.size());
    if (end == kNone || !without_comment(text.substr(end + close.size())).empty()) continue;
    entry.value = text.substr(open.size(), end - open.size());
    return;
  }
  const std::size_t comment = find_comment(text);
  entry.value = without_comment(text);
  entry.doubtful_comment =
      comment != kNone && comment + 1 < text.size() && !is_blank(text[comment + 1]);
}

}  // namespace

std::vector<IniEntry> parse_ini(std::string_view text) {
  std::vector<IniEntry> entries;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string line = trimmed(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));

    const std::string content = without_comment(line);
    if (content.empty() || (content.front() == '[' && content.back() == ']')) continue;
    const std::size_t sign = content.find_first_of("=:");
    IniEntry entry{number, spelt_as_option(trimmed(content.substr(0, sign)))};
    if (sign != kNone) read_value(trimmed(line.substr(sign + 1)), entry);
    entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace lexdrift::cli
