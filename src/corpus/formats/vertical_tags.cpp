#include "corpus/formats/vertical_tags.hpp"

#include <unicode/unistr.h>

#include <charconv>
#include <utility>

#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

bool starts_name(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return static_cast<unsigned>((byte | 0x20) - 'a') < 26 || c == '_' || byte >= 0x80;
}

std::string_view take_name(std::string_view& rest) {
  if (rest.empty() || !starts_name(rest[0])) return {};
  std::size_t size = 1;
  while (size < rest.size() && (starts_name(rest[size]) || is_digit(rest[size]) ||
                                rest[size] == '-' || rest[size] == '.' || rest[size] == ':')) {
    ++size;
  }
  const std::string_view name = rest.substr(0, size);
  rest.remove_prefix(size);
  return name;
}

void skip_spaces(std::string_view& rest) {
  while (!rest.empty() && is_space(rest[0])) rest.remove_prefix(1);
}

bool take(std::string_view& rest, char c) {
  if (!rest.starts_with(c)) return false;
  rest.remove_prefix(1);
  return true;
}

// A quote ends a value only if another attribute or the tag's end follows.
bool can_follow_value(std::string_view rest) {
  skip_spaces(rest);
  if (!take_name(rest).empty()) {
    skip_spaces(rest);
    return rest.starts_with('=');
  }
  take(rest, '/');
  if (!take(rest, '>')) return false;
  skip_spaces(rest);
  return rest.empty() || rest[0] == '<';
}

// Appends what `&name;` stands for, if anything.
bool append_entity(std::string_view name, std::string& text) {
  constexpr std::pair<std::string_view, char> kEntities[] = {
      {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
  for (const auto& [known, character] : kEntities) {
    if (name != known) continue;
    text += character;
    return true;
  }
  if (!take(name, '#')) return false;
  const int base = take(name, 'x') ? 16 : 10;
  UChar32 code = 0;
  const auto [end, failure] = std::from_chars(name.data(), name.data() + name.size(), code, base);
  if (failure != std::errc() || end != name.data() + name.size() || code <= 0 ||
      !U_IS_UNICODE_CHAR(code)) {
    return false;
  }
  icu::UnicodeString(code).toUTF8String(text);
  return true;
}

}  // namespace

bool TagLine::parse(std::string_view line) {
  tags_.clear();
  attributes_.clear();
  if (!line.starts_with('<') || !line.ends_with('>')) return false;
  if (line.starts_with("<?xml") || line.starts_with("<!--") || line.starts_with("<!DOCTYPE")) {
    return true;
  }
  while (!line.empty()) {
    if (!take_tag(line)) return false;
    // After a tab come a token's other columns, as in "<unk> TAB X TAB <unknown>".
    while (take(line, ' ')) {
    }
  }
  return true;
}

bool TagLine::take_tag(std::string_view& rest) {
  const std::string_view start = rest;
  if (!take(rest, '<')) return false;
  Tag tag{.kind = take(rest, '/') ? Tag::kClose : Tag::kOpen,
          .name = take_name(rest),
          .first_attribute = attributes_.size()};
  if (tag.name.empty()) return false;
  for (skip_spaces(rest); !take(rest, '>'); skip_spaces(rest)) {
    if (tag.kind != Tag::kOpen) return false;
    if (take(rest, '/')) {
      tag.kind = Tag::kEmpty;
    } else if (!take_attribute(rest)) {
      return false;
    }
  }
  tag.text = start.substr(0, start.size() - rest.size());
  tag.end_attribute = attributes_.size();
  tags_.push_back(tag);
  return true;
}

bool TagLine::take_attribute(std::string_view& rest) {
  const std::string_view name = take_name(rest);
  skip_spaces(rest);
  if (name.empty() || !take(rest, '=')) return false;
  skip_spaces(rest);
  const char quote = rest.empty() ? '\0' : rest[0];
  const bool quoted = take(rest, '"') || take(rest, '\'');
  std::size_t end = quoted ? rest.find(quote) : rest.find_first_of(" \t>");
  while (quoted && end != kNowhere && !can_follow_value(rest.substr(end + 1))) {
    end = rest.find(quote, end + 1);
  }
  if (end == kNowhere) return false;
  if (!quoted && end > 0 && rest.substr(end - 1).starts_with("/>")) --end;
  attributes_.push_back({name, rest.substr(0, end)});
  rest.remove_prefix(end + (quoted ? 1 : 0));
  return true;
}

std::string_view unescape(std::string_view text, std::string& storage) {
  constexpr std::size_t kLongestEntity = 12;
  std::size_t at = text.find('&');
  if (at == kNowhere) return text;
  storage.clear();
  for (; at != kNowhere; at = text.find('&')) {
    storage += text.substr(0, at);
    text.remove_prefix(at + 1);
    const std::size_t end = text.substr(0, kLongestEntity).find(';');
    if (end != kNowhere && append_entity(text.substr(0, end), storage)) {
      text.remove_prefix(end + 1);
    } else {
      storage += '&';
    }
  }
  return storage += text;
}

}  // namespace lexdrift::corpus
