#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "corpus/building/reading.hpp"
#include "corpus/cache/manifest.hpp"

namespace lexdrift::corpus {

// Text without a usable value.
struct Unsliced {
  std::uint64_t documents = 0;
  std::uint64_t tokens = 0;
};

// Goes through the written blocks and parts. Writes each slice's list of blocks, and fills in the
// totals of the manifest, whose slices must be named.
Unsliced write_index(const std::filesystem::path& folder, Manifest& manifest);

// Notes the size and checksum of a table as it is on disk.
void seal(const std::filesystem::path& folder, Table table, Manifest& manifest);

// Writes each word's count in each slice, from the finished stream. Collective.
void write_counts(const Site& site, const Manifest& manifest, std::size_t words);

}  // namespace lexdrift::corpus
