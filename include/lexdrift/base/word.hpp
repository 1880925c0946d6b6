#pragma once

#include <cstdint>

namespace lexdrift {

// A word's row in the vocabulary, which is sorted by falling count.
using WordId = std::uint32_t;

}  // namespace lexdrift
