#include "cli/side_by_side.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "lexdrift/base/log.hpp"
#include "lexdrift/query/table_text.hpp"

namespace lexdrift::cli {
namespace {

// A slice's name, and what stands under it.
struct Stack {
  std::string slice;
  std::vector<std::string> cells;
};

const std::string& text_at(const query::Table& table, const query::Row& row, const char* column) {
  return std::get<std::string>(row[table.column(column)]);
}

// As "word 0.71 (120)".
std::string entry_text(const query::Table& table, const query::Row& row, const char* value,
                       const char* count) {
  std::string text = fmt::format("{} {:.2f}", text_at(table, row, "word"),
                                 std::get<double>(row[table.column(value)]));
  const auto* whole = std::get_if<std::uint64_t>(&row[table.column(count)]);
  return whole == nullptr ? text : fmt::format("{} ({})", text, *whole);
}

std::vector<std::string>& cells_of(std::vector<Stack>& stacks, const std::string& slice) {
  const auto found = std::ranges::find(stacks, slice, &Stack::slice);
  return (found != stacks.end() ? *found : stacks.emplace_back(Stack{slice})).cells;
}

std::string in_bands(const std::vector<Stack>& stacks) {
  constexpr std::size_t kWithoutTerminal = 100;
  const std::size_t room = terminal_width(stdout).value_or(kWithoutTerminal);
  std::string text;
  for (std::size_t next = 0; next < stacks.size();) {
    query::Table band;
    for (std::size_t used = 0; next < stacks.size(); ++next) {
      const Stack& stack = stacks[next];
      std::size_t width = query::display_width(stack.slice);
      for (const std::string& cell : stack.cells)
        width = std::max(width, query::display_width(cell));
      if (used != 0 && used + width > room) break;
      used += width + 2;
      band.columns.push_back(stack.slice);
      band.rows.resize(std::max(band.rows.size(), stack.cells.size()));
      for (query::Row& row : band.rows) row.resize(band.columns.size(), std::string());
      for (std::size_t i = 0; i < stack.cells.size(); ++i) band.rows[i].back() = stack.cells[i];
    }
    text += query::as_aligned(band) + '\n';
  }
  return text;
}

}  // namespace

std::string neighbours_side_by_side(const query::Table& neighbours, const query::Table& changes) {
  std::vector<Stack> stacks;
  std::string last_reference;
  bool one_reference = true;
  const std::size_t recurrence = neighbours.column("recurrence");
  const bool replicated = recurrence < neighbours.columns.size();
  for (const query::Row& row : neighbours.rows) {
    const bool gained = row[neighbours.column("change")] == query::Cell("gained");
    std::string text = (gained ? "+ " : "  ") + entry_text(neighbours, row, "similarity", "count");
    if (const auto* share = replicated ? std::get_if<double>(&row[recurrence]) : nullptr) {
      if (!std::isnan(*share)) text += fmt::format(" {:.0f}%", 100 * *share);
    }
    cells_of(stacks, text_at(neighbours, row, "slice")).push_back(text);
  }
  for (const query::Row& row : changes.rows) {
    const std::string& reference = text_at(changes, row, "against");
    one_reference = one_reference && (last_reference.empty() || last_reference == reference);
    last_reference = reference;
    if (text_at(changes, row, "change") != "lost") continue;
    cells_of(stacks, text_at(changes, row, "slice"))
        .push_back("- " + text_at(changes, row, "word"));
  }
  std::string legend =
      replicated ? "Word, cosine (count), share of replicates." : "Word, cosine (count).";
  if (!changes.rows.empty()) {
    legend += fmt::format(" + gained and - lost against {}.",
                          one_reference ? last_reference : "the slice before");
  }
  return in_bands(stacks) + legend + '\n';
}

std::string collocates_side_by_side(const query::Table& collocates) {
  std::vector<Stack> stacks;
  for (const query::Row& row : collocates.rows) {
    cells_of(stacks, text_at(collocates, row, "slice"))
        .push_back(entry_text(collocates, row, "score", "pairs"));
  }
  return in_bands(stacks) + "Word, score (pairs in the text). --slice gives every column.\n";
}

}  // namespace lexdrift::cli
