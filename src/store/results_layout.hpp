#pragma once

#include <string>
#include <string_view>

#include "lexdrift/store/parts.hpp"
#include "lexdrift/store/results_file.hpp"
#include "store/hdf5_file.hpp"

// What lexdrift.h5 has in common with the parts that it is made from, and what its writer has in
// common with its reader.
namespace lexdrift::store {

inline constexpr const char* kRunIdNote = "run_id";
inline constexpr const char* kBaseGroup = "/base";
inline constexpr const char* kSliceCounts = "/slices/count";
inline constexpr const char* kNeighbours = "/measures/neighbours";
inline constexpr const char* kSimilarity = "/measures/similarity";
inline constexpr const char* kMapGroup = "/map";

std::string embeddings_group(std::string_view slice);

void write_inventory(const File& file, const Inventory& inventory);
Inventory read_inventory(const File& file);

void write_map(const File& file, const WordMap& map);
WordMap read_map(const File& file);

}  // namespace lexdrift::store
