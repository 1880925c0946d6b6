#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace lexdrift::query {

// A line of an evaluation set.
struct GoldItem {
  std::vector<std::string> words;
  double score = 0;
  std::string section;
};

// Lines of so many words and, if `scored`, a number. Tabs, semicolons, commas or spaces part them.
// It passes over blank lines, comments and a header; any other line is an Error, as is no item.
std::vector<GoldItem> read_gold(const std::filesystem::path& path, std::size_t words, bool scored);

}  // namespace lexdrift::query
