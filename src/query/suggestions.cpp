#include "query/suggestions.hpp"

#include <algorithm>
#include <utility>

#include "lexdrift/base/spelling.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::query {
namespace {

// Two letters that changed places are one slip, and so are any number of accents left out.
std::size_t slips_between(const std::u32string& typed, const std::u32string& word) {
  const auto unaccented = [](char32_t a, char32_t b) {
    return a == b || (a < 0x80 && b >= 0xC0 && b < 0x250);
  };
  if (std::ranges::equal(typed, word, unaccented)) return 1;
  const std::size_t distance = edit_distance(typed, word);
  return distance == 2 && std::is_permutation(typed.begin(), typed.end(), word.begin(), word.end())
             ? 1
             : distance;
}

}  // namespace

std::vector<WordId> nearest_spellings(std::string_view word, std::span<const std::string> words) {
  constexpr std::size_t kMostShown = 5;
  constexpr std::size_t kLongestCompared = 100;
  const std::string folded = corpus::fold_case(word);
  const std::string tagged = folded + corpus::kPosSeparator;
  const std::u32string letters = corpus::code_points(folded);
  const std::size_t slips = letters.size() > kLongestCompared ? 0 : letters.size() < 4 ? 1 : 2;

  std::vector<std::pair<std::size_t, WordId>> found;
  for (WordId id = 0; id < words.size(); ++id) {
    const std::string other = corpus::fold_case(words[id]);
    if (other == folded || other.starts_with(tagged)) {
      found.emplace_back(0, id);
      continue;
    }
    const std::u32string others = corpus::code_points(other);
    const auto [shorter, longer] = std::minmax({letters.size(), others.size()});
    if (slips == 0 || longer - shorter > slips) continue;
    if (const std::size_t distance = slips_between(letters, others); distance <= slips) {
      found.emplace_back(distance, id);
    }
  }
  std::ranges::sort(found);
  std::vector<WordId> ids(std::min(found.size(), kMostShown));
  for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = found[i].second;
  return ids;
}

}  // namespace lexdrift::query
