#pragma once

#include <cstdint>
#include <span>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::train {

// Rotates both layers of `model` so that its input vectors come closest to those of the same words
// in `target` (orthogonal Procrustes on unit vectors). No cosine within the model changes.
// The output layers may be empty. Returns the number of shared words.
std::size_t rotate_onto(Embeddings& model, const Embeddings& target, Threads& threads);

// A rotation fitted to n words in d dimensions hides about d / 2n of their squared distances, and
// makes up distances for all other words.
constexpr std::size_t least_shared_words(std::size_t dim) { return 2 * dim; }

// Replacing input V by V A and output U by U A^-T changes no prediction, but it changes cosines,
// and training drifts along that freedom by an amount that depends on the number of workers.
// This applies the symmetric A that gives both layers the same Gram matrix.
// `counts`, by word id, are those of the text that it was trained on.
void balance_layers(Embeddings& model, std::span<const std::uint64_t> counts, Threads& threads);

}  // namespace lexdrift::train
