#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexdrift::corpus {

// What --columns says about a vertical file.
struct VerticalColumns {
  explicit VerticalColumns(const std::vector<std::string>& names);

  // Compares it with the first token lines of a file, and throws BadInput if reading on could take
  // tags for words or lemmas.
  void check(const std::vector<std::string_view>& lines) const;

  std::size_t named = 0;
  std::size_t word = 0;
  std::optional<std::size_t> lemma;
  std::optional<std::size_t> pos;
  std::vector<std::string> others;  // names that mean nothing here
};

}  // namespace lexdrift::corpus
