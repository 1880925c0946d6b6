#pragma once

#include <vector>

#include "lexdrift/query/measures.hpp"

namespace lexdrift::query {

// `rank` by change, of the admitted words.
Table rank_by_change(const Run& run, const RankRequest& request, const std::vector<bool>& admitted);

}  // namespace lexdrift::query
