#pragma once

#include <cstddef>
#include <span>

namespace lexdrift::kernels {

// Centre words that one step trains together.
inline constexpr std::size_t kCentres = 4;
// Targets are scored in tiles, so a step's arrays are filled up to a multiple of this many.
inline constexpr std::size_t kTargetTile = 4;

// One step of gradient descent on negative sampling's loss. With s the dot product of a centre
// and an output row, a pair of weight w costs |w| log(1 + exp(-sign(w) s)): a positive weight is a
// context that was seen, a negative one is noise, and 0 leaves the pair out.
// Rows are aligned and padded as in a Matrix. The same row may stand several times.
struct Step {
  float* const* centres = nullptr;  // kCentres input rows
  float* const* outputs = nullptr;
  std::size_t targets = 0;
  const float* weights = nullptr;  // target t and centre c are at t * kCentres + c
  float* scores = nullptr;         // receives each s, laid out likewise
  std::size_t dim = 0;
  float rate = 0;
  std::span<float* const> upcoming;  // rows to fetch into the cache meanwhile
};

// Target t is outputs[t] for all centres, which makes the step three small matrix products.
void step_on_shared_rows(const Step& step);

// Target t is outputs[t * kCentres + c] for centre c.
void step_on_own_rows(const Step& step);

}  // namespace lexdrift::kernels
