#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "lexdrift/base/word.hpp"
#include "lexdrift/store/notes.hpp"

// The small files that stages leave for lexdrift.h5 to be put together from. Each is written whole
// or not at all, from any thread, and `read_notes` reads its notes.
namespace lexdrift::store {

// A run's words and slices.
struct Inventory {
  std::vector<std::string> words;
  std::vector<std::uint64_t> counts;  // by word; empty for imported vectors
  std::vector<std::string> slices;
  std::vector<std::uint64_t> tokens;  // by slice; empty for imported vectors
  bool ordered = false;

  bool has_counts() const { return !counts.empty(); }
};

void write_inventory(const std::filesystem::path& path, const Inventory& inventory);
Inventory read_inventory(const std::filesystem::path& path);

// The measures of the words that have vectors in one slice.
struct SliceMeasures {
  std::vector<WordId> words;
  std::vector<float> fcs;
  std::vector<float> ccs;
  std::vector<float> base_distance;      // NaN without a base
  std::vector<std::int32_t> neighbours;  // word ids, the same number for each word
  std::vector<float> similarity;
};

void write_measures(const std::filesystem::path& path, const SliceMeasures& measures,
                    const Notes& notes);
SliceMeasures read_measures(const std::filesystem::path& path);

// Lists of numbers, by the paths that they get in lexdrift.h5.
using Arrays = std::map<std::string, std::vector<float>>;

void write_arrays(const std::filesystem::path& path, const Arrays& arrays, const Notes& notes);
Arrays read_arrays(const std::filesystem::path& path);

struct WordMap {
  std::string slice;  // whose vectors it shows; empty for the base's
  std::vector<WordId> words;
  std::vector<float> positions;  // x and y of each
};

void write_map(const std::filesystem::path& path, const WordMap& map, const Notes& notes);
WordMap read_map(const std::filesystem::path& path);

}  // namespace lexdrift::store
