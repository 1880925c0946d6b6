#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/measure/neighbours.hpp"
#include "lexdrift/query/run.hpp"

namespace lexdrift::query {

enum class Layer { kInput, kOutput };

// Calls `visit(row, values)` for each of the model's words, from all threads. It holds only a
// little of the layer at a time.
void scan_layer(const store::ModelFile& model, Layer layer, Threads& threads,
                const std::function<void(std::size_t, std::span<const float>)>& visit);

// Empty if the model lacks the word.
std::vector<float> input_vector(const store::ModelFile& model, WordId word);
// NaN if it lacks either.
double cosine_in(const store::ModelFile& model, WordId a, WordId b);

// Closest first, with word ids for rows; `top` 0 takes all. Empty if the slice lacks the word.
std::vector<measure::Neighbour> closest_words(const Run& run, std::size_t slice, WordId word,
                                              std::size_t top, Threads& threads);

// Those of `slices` that have a vector for the word. It remarks on the others, and throws an Error
// if that is all of them.
std::vector<std::size_t> slices_with(const Run& run, std::span<const std::size_t> slices,
                                     WordId word, std::vector<std::string>& remarks);
bool has_vector(const Run& run, std::size_t slice, WordId word);

}  // namespace lexdrift::query
