#pragma once

#include <optional>
#include <span>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/stats/geometry.hpp"
#include "lexdrift/stats/null.hpp"

namespace lexdrift::stats {

// How a slice uses a word.
struct Use {
  float count = 0;
  float clumping = 1;  // the mean over its tokens of its count in their document
  float tokens = 0;    // of the slice
};

// A word's input vectors in two models. Against the base, both uses are that of the slice.
struct Move {
  WordId word = 0;
  std::span<const float> from;
  std::span<const float> to;
  Use from_use;
  Use to_use;
};

// Of the words that both have, still without their uses.
std::vector<Move> moves_between(const Embeddings& from, const Embeddings& to);

struct MoveCases {
  Cases distance;
  Cases shift;

  void add(const Geometry& geometry, std::span<const Move> moves);
};

// The distance says how far a word moved, and the shift whether chance could have done it.
struct MoveNull {
  Null distance;
  Null shift;
};

struct MoveVerdict {
  Verdict distance;
  Verdict shift;
};

std::optional<MoveNull> fit_null(const MoveCases& cases, Threads& threads);

std::vector<MoveVerdict> judge(const MoveNull& null, const Geometry& geometry,
                               std::span<const Move> moves);

}  // namespace lexdrift::stats
