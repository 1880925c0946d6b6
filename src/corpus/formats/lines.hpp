#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include "corpus/input/bad_input.hpp"
#include "corpus/input/chunks.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {

inline constexpr std::size_t kNowhere = std::string_view::npos;

// Calls `visit(line)` for each line of tidied text, without its end.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    visit(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

// The offset after the first whole line of a raw cell that passes the test when trimmed.
template <class Test>
std::size_t cut_after_line(std::string_view cell, Test test) {
  for (std::size_t begin = next_line(cell), end = 0; begin != kNowhere; begin = end) {
    end = next_line(cell, begin);
    if (end != kNowhere && test(trim(cell.substr(begin, end - begin)))) return end;
  }
  return kNowhere;
}

inline std::size_t cut_after_blank_line(std::string_view cell) {
  return cut_after_line(cell, [](std::string_view line) { return line.empty(); });
}

inline void check_line_length(std::string_view line) {
  if (line.size() > kMaxLineBytes) {
    throw BadInput("the line is longer than the limit of 16 MiB; check --format");
  }
}

// Fills `columns` with the line's first ones, and returns how many the line has.
inline std::size_t split_at_tabs(std::string_view line, std::span<std::string_view> columns) {
  std::size_t count = 0;
  for (; count < columns.size(); ++count) {
    const std::size_t tab = line.find('\t');
    columns[count] = trim(line.substr(0, tab));
    if (tab == kNowhere) return count + 1;
    line.remove_prefix(tab + 1);
  }
  return count + 1 + static_cast<std::size_t>(std::ranges::count(line, '\t'));
}

// Where annotation marks no sentences, these tokens end them.
inline bool is_full_stop(std::string_view form) {
  return form == "." || form == "!" || form == "?";
}

}  // namespace lexdrift::corpus
