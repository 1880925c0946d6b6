#pragma once

#include <cstddef>
#include <vector>

#include "lexdrift/base/matrix.hpp"
#include "lexdrift/base/word.hpp"

namespace lexdrift {

// Both layers of a model, for some of the vocabulary's words.
struct Embeddings {
  std::vector<WordId> words;  // ascending
  std::size_t positions = 1;  // output vectors a word; 0 where there is no output layer
  Matrix input;               // row i belongs to words[i]
  Matrix output;              // row i * positions + p belongs to words[i] at position p
};

}  // namespace lexdrift
