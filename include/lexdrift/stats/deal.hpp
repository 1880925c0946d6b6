#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/threads.hpp"

// Random samples of documents. Text comes in numbered stretches, of which only the tokens are
// known here, and a document is a range of them.
namespace lexdrift::stats {

using Documents = std::vector<Range>;

// Lays the documents end to end in a random order, and cuts off a hand of each size in turn. A cut
// falls between stretches, and splits a document where it must. Each hand is in the text's order.
std::vector<Documents> deal(const Documents& documents, std::span<const std::uint16_t> tokens,
                            std::span<const std::uint64_t> sizes, std::uint64_t seed);

// Draws documents with replacement, until they have as many tokens as all have together.
Documents resample(const Documents& documents, std::span<const std::uint16_t> tokens,
                   std::uint64_t seed);

std::uint64_t tokens_in(std::span<const Range> documents, std::span<const std::uint16_t> tokens);

// How many documents of equal length would vary as little as these: (sum)^2 / (sum of squares).
double effective_number(const Documents& documents, std::span<const std::uint16_t> tokens);

}  // namespace lexdrift::stats
