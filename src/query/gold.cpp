#include "query/gold.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/base/spelling.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::query {
namespace {

// Those that are not empty, without the quotes that spreadsheets and R put around them.
std::vector<std::string> fields_between(std::string_view line, std::string_view separators) {
  std::vector<std::string> fields;
  for (std::size_t begin = 0; begin < line.size();) {
    const std::size_t end = std::min(line.find_first_of(separators, begin), line.size());
    std::string field = trimmed(line.substr(begin, end - begin));
    if (field.size() > 2 && field.front() == '"' && field.back() == '"') {
      field = field.substr(1, field.size() - 2);
    }
    if (!field.empty()) fields.push_back(std::move(field));
    begin = end + 1;
  }
  return fields;
}

// With a decimal point or comma.
std::optional<double> gold_score(std::string field) {
  std::ranges::replace(field, ',', '.');
  const auto score = parse_number<double>(field);
  return score && std::isfinite(*score) ? score : std::nullopt;
}

std::optional<GoldItem> parse_item(std::string_view line, std::size_t words, bool scored) {
  for (const std::string_view separators : {"\t", ";", ",", " \t"}) {
    // Split at the comma, "old new 1,58" would be a word and a score.
    if (separators == "," && fields_between(line, " \t").size() > words &&
        line.find(", ") == std::string_view::npos) {
      continue;
    }
    std::vector<std::string> fields = fields_between(line, separators);
    if (fields.size() != words + (scored ? 1 : 0)) continue;
    const std::optional<double> score = scored ? gold_score(fields.back()) : 0.0;
    fields.resize(words);
    if (score) return GoldItem{std::move(fields), *score};
  }
  return std::nullopt;
}

}  // namespace

std::vector<GoldItem> read_gold(const std::filesystem::path& path, std::size_t words, bool scored) {
  const std::string expected =
      fmt::format("{} word{}{}", words, words == 1 ? "" : "s", scored ? " and a score" : "");
  if (std::filesystem::is_directory(path)) {
    throw Error(
        fmt::format("{} is a folder; give a file with lines of {}", path.string(), expected));
  }
  std::vector<GoldItem> items;
  std::string section;
  bool header_allowed = scored;
  corpus::LineReader reader(path);
  for (std::string line; reader.next(line);) {
    line = trimmed(line);
    if (line.find_first_not_of(",;") == std::string::npos) continue;
    std::optional<GoldItem> item = parse_item(line, words, scored);
    // "#metoo" is a word.
    if (line.starts_with("# ") || (line.starts_with('#') && !item)) continue;
    if (!scored && line.starts_with(": ")) {
      section = trimmed(line.substr(2));
    } else if (item) {
      item->section = section;
      items.push_back(std::move(*item));
    } else if (!header_allowed) {
      throw Error(fmt::format("{}:{}: expected {}, and no other columns, but found: {}",
                              path.string(), reader.number(), expected, corpus::abridge(line)));
    }
    header_allowed = false;
  }
  if (items.empty()) throw Error(fmt::format("{} has no line of {}", path.string(), expected));
  return items;
}

}  // namespace lexdrift::query
