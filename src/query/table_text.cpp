#include "lexdrift/query/table_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <cwchar>
#include <string_view>

#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::query {
namespace {

using Spelling = std::string (*)(const std::string&);

std::string spell_cell(const Cell& cell, Spelling spell_text, const char* missing) {
  if (const auto* text = std::get_if<std::string>(&cell)) return spell_text(*text);
  if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return fmt::to_string(*whole);
  const auto* real = std::get_if<double>(&cell);
  // As many digits as the stored floats have.
  return real != nullptr && std::isfinite(*real) ? fmt::format("{:.7g}", *real) : missing;
}

std::string quoted_field(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string tsv_field(const std::string& text) {
  const bool plain = text != "NA" && text.find_first_of("\t\r\n\"") == std::string::npos;
  return plain ? text : quoted_field(text);
}

std::string csv_field(const std::string& text) {
  return quoted_field(text.find_first_of("=+-@\t\r") == 0 ? '\'' + text : text);
}

std::string delimited(const Table& table, char delimiter, Spelling spell_text) {
  std::string text;
  const auto add = [&](const Row& row) {
    for (const Cell& cell : row) text += spell_cell(cell, spell_text, "NA") + delimiter;
    text.back() = '\n';
  };
  add({table.columns.begin(), table.columns.end()});
  std::ranges::for_each(table.rows, add);
  return text;
}

std::string printable(const std::string& text) { return corpus::abridge(text, std::string::npos); }

// The same decimals for a whole column, enough for four digits of its largest number.
int decimals_for(const Table& table, std::size_t column) {
  double largest = 0;
  for (const Row& row : table.rows) {
    const auto* real = std::get_if<double>(&row[column]);
    if (real != nullptr && std::isfinite(*real)) largest = std::max(largest, std::abs(*real));
  }
  return largest == 0 ? 1 : std::clamp(3 - static_cast<int>(std::floor(std::log10(largest))), 1, 9);
}

// A column's heading and cells, all as wide as the widest.
std::vector<std::string> padded_column(const Table& table, std::size_t column) {
  const int decimals = decimals_for(table, column);
  std::vector<std::string> cells{printable(table.columns[column])};
  // A small p or q must not look like 0.
  const std::string name = '_' + table.columns[column];
  const bool is_chance = name.ends_with("_p") || name.ends_with("_q");
  bool has_text = false;
  for (const Row& row : table.rows) {
    const auto* real = std::get_if<double>(&row[column]);
    cells.push_back(
        real != nullptr && std::isfinite(*real)
            ? (is_chance ? fmt::format("{:.2g}", *real) : fmt::format("{:.{}f}", *real, decimals))
            : spell_cell(row[column], printable, "NA"));
    has_text = has_text || std::holds_alternative<std::string>(row[column]);
  }
  std::size_t width = 0;
  for (const std::string& cell : cells) width = std::max(width, display_width(cell));
  // The left context of a concordance leans against its word.
  const bool flush_left = has_text && table.columns[column] != "left";
  for (std::string& cell : cells) {
    cell.insert(flush_left ? cell.size() : 0, width - display_width(cell), ' ');
  }
  return cells;
}

}  // namespace

// Our text is UTF-8 whatever the user's locale is.
std::size_t display_width(const std::string& text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  int width = 0;
  for (const char32_t c : corpus::code_points(text)) {
    width += std::abs(wcwidth(static_cast<wchar_t>(c)));  // -1 for one that it does not know
  }
  uselocale(before);
  return static_cast<std::size_t>(width);
}

std::string as_aligned(const Table& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::vector<std::string> cells = padded_column(table, column);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += cells[i] + "  ";
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  return text;
}

std::string as_tsv(const Table& table) { return delimited(table, '\t', tsv_field); }

std::string as_csv(const Table& table) { return "\uFEFF" + delimited(table, ',', csv_field); }

std::string json_string(const std::string& text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < 0x20) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string as_json(const Table& table) {
  std::string text = "[";
  for (const Row& row : table.rows) {
    text += text.size() == 1 ? "\n{" : ",\n{";
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{}{}: {}", i == 0 ? "" : ", ", json_string(table.columns[i]),
                          spell_cell(row[i], json_string, "null"));
    }
    text += '}';
  }
  return text + "\n]\n";
}

}  // namespace lexdrift::query
