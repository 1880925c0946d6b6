#include "corpus/formats/vertical_columns.hpp"

#include <algorithm>

#include "corpus/formats/lines.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kLinesShown = 4;
// Fewer words than this say too little about which column is which.
constexpr std::size_t kLeastEvidence = 8;

std::string show(const std::vector<std::string_view>& lines) {
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), kLinesShown); ++i) {
    text += "\n   ";
    for (const std::string& column : split(lines[i].substr(0, 200), '\t')) {
      text += fmt::format(" {:<16}", abridge(column, 30));
    }
    text.erase(text.find_last_not_of(' ') + 1);
  }
  return text;
}

// The first two bytes in lower case, which a word mostly shares with its lemma and not its tag.
std::string onset(std::string_view text) { return fold_name(abridge(text, 8)).substr(0, 2); }

// For each column, the share of words that start like it. Empty if there are too few words.
std::vector<double> likeness(const std::vector<std::string_view>& lines, std::size_t word) {
  std::vector<double> shares;
  std::size_t words = 0;
  for (const std::string_view line : lines) {
    const std::vector<std::string> columns = split(line.substr(0, kMaxTokenBytes), '\t');
    if (word >= columns.size() || !has_letter_or_digit(abridge(columns[word]))) continue;
    ++words;
    shares.resize(std::max(shares.size(), columns.size()));
    const std::string start = onset(columns[word]);
    for (std::size_t i = 0; i < columns.size(); ++i)
      shares[i] += onset(columns[i]) == start ? 1 : 0;
  }
  if (words < kLeastEvidence) return {};
  for (double& share : shares) share /= static_cast<double>(words);
  shares[word] = 0;
  return shares;
}

}  // namespace

VerticalColumns::VerticalColumns(const std::vector<std::string>& names) : named(names.size()) {
  std::optional<std::size_t> form;
  std::optional<std::size_t> tag;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string name = fold_name(names[i]);
    std::optional<std::size_t>* column = name == "word"    ? &form
                                         : name == "lemma" ? &lemma
                                         : name == "pos"   ? &pos
                                         : name == "tag"   ? &tag
                                                           : nullptr;
    if (column != nullptr && *column) {
      throw UsageError(fmt::format("--columns names \"{}\" twice", name));
    }
    if (column != nullptr) *column = i;
    if (column == nullptr && !name.empty() && name != "-" && name != "_") others.push_back(name);
  }
  if (named > 0 && !form) {
    throw UsageError("--columns must name the column \"word\", as in --columns word,pos,lemma");
  }
  word = form.value_or(0);
  if (!pos) pos = tag;
}

void VerticalColumns::check(const std::vector<std::string_view>& lines) const {
  const auto holds = [](char c) {
    return [c](std::string_view line) { return trim(line).find(c) != kNowhere; };
  };
  const bool tabs = std::ranges::any_of(lines, holds('\t'));
  if (!tabs && lines.size() > 1 && std::ranges::all_of(lines, holds(' '))) {
    throw BadInput(fmt::format(
        "a vertical file has one token a line, with tabs between its columns, but these lines have "
        "spaces:{}\nPut tabs in their place, or check --format",
        show(lines)));
  }
  const std::vector<double> shares = likeness(lines, word);
  const auto best = std::ranges::max_element(shares);
  const bool found = best != shares.end() && *best > 0.5;
  const auto likely = static_cast<std::size_t>(best - shares.begin());
  if (named == 0 && tabs) {
    throw BadInput(fmt::format(
        "the file has several columns, and corpora differ in their order:{}\nName them with "
        "--columns, such as --columns {} (write - for a column to pass over)",
        show(lines), found && likely == 1 ? "word,lemma,pos" : "word,pos,lemma"));
  }
  const auto is_empty = [&](std::string_view line) {
    const std::vector<std::string> columns = split(line.substr(0, kMaxTokenBytes), '\t');
    return *lemma >= columns.size() || !has_letter_or_digit(abridge(columns[*lemma]));
  };
  if (lemma && found && *lemma < shares.size() && shares[*lemma] < 0.2 &&
      !std::ranges::all_of(lines, is_empty)) {
    throw BadInput(fmt::format(
        "--columns takes column {} for the lemma, but it is column {} that resembles the "
        "words:{}\nCorrect --columns",
        *lemma + 1, likely + 1, show(lines)));
  }
}

}  // namespace lexdrift::corpus
