#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/base/word.hpp"

namespace lexdrift::query {

// A few of `words` that `word` may be meant for: those that differ only in letter case or by a part
// of speech, then those a slip or two away. The earlier, and so more frequent, come first.
std::vector<WordId> nearest_spellings(std::string_view word, std::span<const std::string> words);

}  // namespace lexdrift::query
