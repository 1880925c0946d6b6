#pragma once

#include <cstdint>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/train/pace.hpp"

namespace lexdrift::train {

// An untrained model: small random input vectors and zero output vectors. A word's vector depends
// on the seed and its id alone.
Embeddings random_model(std::vector<WordId> words, const Options& options, std::uint64_t seed,
                        Threads& threads, double start = kStart);

// A copy of the rows of `words`, all of which `model` has.
Embeddings select_words(const Embeddings& model, std::vector<WordId> words);

// The same in place.
void keep_words(Embeddings& model, std::vector<WordId> words);

// Overwrites the rows of the words of `part`, all of which `model` has.
void update_words(Embeddings& model, const Embeddings& part);

// Whether a weight is not a number, or is far larger than sound training makes it.
bool has_diverged(const Embeddings& model, Threads& threads);

}  // namespace lexdrift::train
