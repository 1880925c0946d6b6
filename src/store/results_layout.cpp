#include "store/results_layout.hpp"

#include <fmt/core.h>

#include <array>

#include "store/array.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {
namespace {

constexpr const char* kWords = "/vocabulary/word";
constexpr const char* kWordCounts = "/vocabulary/count";
constexpr const char* kSliceNames = "/slices/name";
constexpr const char* kSliceTokens = "/slices/tokens";
constexpr const char* kOrdered = "ordered";
constexpr const char* kMapSlice = "/map/slice";
constexpr const char* kMapWords = "/map/word";
constexpr const char* kMapPositions = "/map/position";

}  // namespace

std::string path_of(Measure measure, std::size_t replicate) {
  constexpr std::array kNames{"/fcs", "/ccs", "/base_distance", "/typicality"};
  return (replicate == 0 ? "/measures" : fmt::format("/replicates/{}", replicate)) +
         kNames.at(static_cast<std::size_t>(measure));
}

std::string embeddings_group(std::string_view slice) {
  std::string group = "/embeddings/";
  if (slice == ".") return group + "%2E";  // which in HDF5 means the group itself
  for (const char c : slice) {
    if (c == '/' || c == '%') {
      group += c == '/' ? "%2F" : "%25";
    } else {
      group += c;
    }
  }
  return group;
}

void write_inventory(const File& file, const Inventory& inventory) {
  write_strings(file, kWords, inventory.words);
  write_strings(file, kSliceNames, inventory.slices);
  if (inventory.has_counts()) {
    write_array(file, kWordCounts, inventory.counts);
    write_array(file, kSliceTokens, inventory.tokens);
  }
  const std::int64_t ordered = inventory.ordered ? 1 : 0;
  file.write_attribute(*file, kOrdered, H5T_NATIVE_INT64, &ordered);
}

Inventory read_inventory(const File& file) {
  Inventory inventory{.words = read_strings(file, kWords),
                      .slices = read_strings(file, kSliceNames),
                      .ordered = file.read_integer(*file, kOrdered) != 0};
  if (file.has(kWordCounts)) {
    inventory.counts = read_array<std::uint64_t>(file, kWordCounts);
    inventory.tokens = read_array<std::uint64_t>(file, kSliceTokens);
  }
  return inventory;
}

void write_map(const File& file, const WordMap& map) {
  write_strings(file, kMapSlice, std::span(&map.slice, 1));
  write_array(file, kMapWords, map.words);
  write_array(file, kMapPositions, map.positions, 2);
}

WordMap read_map(const File& file) {
  return {read_strings(file, kMapSlice).at(0), read_array<WordId>(file, kMapWords),
          read_array<float>(file, kMapPositions)};
}

}  // namespace lexdrift::store
