#pragma once

#include <functional>
#include <span>
#include <string>

#include "lexdrift/pipeline/import.hpp"

namespace lexdrift::pipeline {

using VectorVisitor = std::function<void(const std::string& word, std::span<const float> vector)>;

// Visits each entry of a word2vec file: its word in NFC, and its vector, which is finite.
// Anything else than the entries that its first line promises is an Error.
void read_word2vec(const VectorFile& file, const VectorVisitor& visit);

}  // namespace lexdrift::pipeline
