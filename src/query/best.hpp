#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace lexdrift::query {

// Leaves the first `top` items in the order of `before`; 0 leaves all.
template <class Item, class Before>
void keep_best(std::vector<Item>& items, std::size_t top, Before before) {
  if (top != 0 && top < items.size()) {
    const auto end = items.begin() + static_cast<std::ptrdiff_t>(top);
    std::nth_element(items.begin(), end, items.end(), before);
    items.erase(end, items.end());
  }
  std::sort(items.begin(), items.end(), before);
}

}  // namespace lexdrift::query
