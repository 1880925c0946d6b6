#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "lexdrift/store/parts.hpp"

namespace lexdrift::store {

// What lexdrift.h5 holds for each word in each slice.
enum class Measure { kFcs, kCcs, kBaseDistance, kTypicality };

// Its array; or with `replicate`, which counts from 1, that replicate's.
std::string path_of(Measure measure, std::size_t replicate = 0);

// For each of a word's neighbours, the share of the replicates in which it is one too.
inline constexpr const char* kRecurrence = "/replicates/recurrence";
// The counts in the samples that --equal-size trains on.
inline constexpr const char* kSampleCounts = "/slices/sample_count";

// Writes lexdrift.h5, a slice at a time, with links to the models that are finished. An array that
// is given for one slice must be given for all. The old file stays until `publish`.
class ResultsWriter {
 public:
  ResultsWriter(const Folder& folder, const Inventory& inventory, Notes notes);
  ~ResultsWriter();

  // These two have a value for every word of the vocabulary.
  void add_counts(std::size_t slice, std::span<const std::uint64_t> counts);
  void add_typicality(std::size_t slice, std::span<const float> typicality);

  void add_measures(std::size_t slice, const SliceMeasures& measures);
  // Any array with `width` values for each slice and word; 0 is one, without a third axis.
  // `values` are those of `words`, and the others get NaN.
  void add_plane(const std::string& path, std::size_t slice, std::span<const WordId> words,
                 std::span<const float> values, std::size_t width = 0);
  void add_plane(const std::string& path, std::size_t slice, std::span<const float> values);
  void add_arrays(const Arrays& arrays);
  void add_dynamism(const std::vector<float>& dynamism);
  void add_map(const WordMap& map);
  void publish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct StoredNeighbours {
  std::vector<std::int32_t> words;  // -1 where the word is not measured
  std::vector<float> similarity;
};

// Reads lexdrift.h5 and the models behind it. Damage to what is read throws an Error.
// Any thread may call anything.
class ResultsFile {
 public:
  explicit ResultsFile(const std::filesystem::path& run_folder);
  ~ResultsFile();

  const Folder& folder() const;
  const Notes& notes() const;
  const Inventory& inventory() const;

  // These need `inventory().has_counts()`.
  std::vector<std::uint64_t> counts(std::size_t slice) const;
  std::uint64_t count(std::size_t slice, WordId word) const;

  // Models count only if they were finished when lexdrift.h5 was written.
  bool has_model(std::size_t slice) const;
  bool has_base() const;
  ModelFile model(std::size_t slice) const;
  ModelFile base() const;

  // The rest needs `has_measures()`. A value is NaN where there is none.
  bool has_measures() const;
  std::vector<float> values(Measure measure, std::size_t slice, std::size_t replicate = 0) const;
  float value(Measure measure, std::size_t slice, WordId word, std::size_t replicate = 0) const;
  std::size_t closest() const;
  StoredNeighbours neighbours(std::size_t slice, WordId word) const;

  // Any array of real numbers: all of a list, one slice's values, or one word's in a slice.
  bool has(const std::string& path) const;
  std::vector<float> array(const std::string& path, std::size_t slice = 0) const;
  std::vector<float> row(const std::string& path, std::size_t slice, WordId word) const;

  std::optional<WordMap> map() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lexdrift::store
