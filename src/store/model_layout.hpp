#pragma once

#include <algorithm>
#include <cstddef>

namespace lexdrift::store {

// A model file holds the rows of its words back to back, which is what we read and write.
inline constexpr const char* kPackedWords = "/packed/word";
inline constexpr const char* kPackedInput = "/packed/input";
inline constexpr const char* kPackedOutput = "/packed/output";
// The group that lexdrift.h5 links to. It shows the same rows at their places in the vocabulary.
inline constexpr const char* kModelGroup = "/model";

// Words to move at a time, so that a piece is still in the cache when its checksum is taken.
inline std::size_t words_per_piece(std::size_t floats_per_word) {
  constexpr std::size_t kPieceFloats = std::size_t{1} << 18;
  return std::max<std::size_t>(1, kPieceFloats / floats_per_word);
}

}  // namespace lexdrift::store
