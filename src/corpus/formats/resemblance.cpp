#include "corpus/formats/resemblance.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kBytesToResemble = 16 << 10;
constexpr std::size_t kLeastTokenLines = 8;

bool is_lone_tag(std::string_view line) { return line.starts_with('<') && line.ends_with('>'); }

bool is_conllu_word(std::string_view line) {
  return is_digit(line.front()) && std::ranges::count(line, '\t') == 9;
}

// A token a line, among tags or with columns. A bare list of words could be text.
bool is_one_token_a_line(const std::vector<std::string_view>& lines) {
  std::size_t tokens = 0;
  std::size_t with_columns = 0;
  std::size_t with_spaces = 0;
  for (const std::string_view line : lines) {
    if (is_lone_tag(line)) continue;
    ++tokens;
    with_columns += line.find('\t') != kNowhere ? 1 : 0;
    with_spaces += line.find(' ') != kNowhere ? 1 : 0;
  }
  // A few tokens have spaces, as "New York" does.
  return tokens >= kLeastTokenLines && 10 * with_spaces <= tokens &&
         (2 * with_columns > tokens || is_lone_tag(lines.front()));
}

// What the lines look like, and what to do; empty for text.
std::string_view likeness_and_remedy(std::vector<std::string_view> lines) {
  std::erase_if(lines, [](std::string_view line) { return line.empty() || line[0] == '#'; });
  if (lines.empty()) return {};
  const std::string_view first = lines.front();
  const auto opens = [&](std::string_view start) {
    return equal_ignoring_ascii_case(first.substr(0, start.size()), start);
  };
  if (std::ranges::all_of(lines, is_conllu_word)) return "CoNLL-U. Give --format conllu";
  if (is_one_token_a_line(lines)) return "a vertical file. Give --format vertical";
  if (opens("<!DOCTYPE html") || opens("<html")) return "HTML. Save it as plain text";
  if (opens("{\\rtf")) return "RTF. Save it as plain text";
  if (opens("<?xml") || opens("<TEI")) return "XML. Give --format tei";
  if (opens("{\"")) return "JSON. Give --format jsonl";
  return {};
}

}  // namespace

void refuse_other_formats(const std::filesystem::path& file, const Encoding& encoding) {
  Chunk start;
  try {
    Source(file, encoding).append(start.bytes, kBytesToResemble);
  } catch (const BadInput&) {
    return;  // its reader says so, with the line
  }
  const bool cut = start.bytes.size() == kBytesToResemble;
  start.tidy();
  std::vector<std::string_view> lines;
  for_each_line(start.bytes, [&](std::string_view line) { lines.push_back(trim(line)); });
  if (cut && lines.size() > 1) lines.pop_back();
  const std::string_view found = likeness_and_remedy(std::move(lines));
  if (found.empty()) return;
  throw UsageError(fmt::format(
      "by its name {} is running text, but it looks like {}, or give --format text to count its "
      "markup as words",
      file.string(), found));
}

}  // namespace lexdrift::corpus
