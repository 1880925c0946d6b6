#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lexdrift/base/embeddings.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/store/notes.hpp"

namespace lexdrift::store {

// Collective: all ranks hold the same embeddings, and each writes its share of the rows and reads
// it back. On return the file is whole, on the disk and has its name; until then any older file of
// that name stays. Rank 0's notes are kept. With one rank, any thread may call it.
void write_model(const comm::Communicator& ranks, const std::filesystem::path& path,
                 const Embeddings& embeddings, std::size_t vocabulary_size, const Notes& notes);

// These throw an Error if the file is damaged.
Embeddings read_model(const std::filesystem::path& path);
Embeddings read_model_input(const std::filesystem::path& path);  // `positions` is 0
Notes read_notes(const std::filesystem::path& path);

// A model from which to read only some rows. Each row is checked as it is read.
class ModelFile {
 public:
  explicit ModelFile(const std::filesystem::path& path);
  ModelFile(ModelFile&&) noexcept;
  ~ModelFile();

  // The words that have vectors, ascending. Row i belongs to words()[i].
  const std::vector<WordId>& words() const { return words_; }
  std::optional<std::size_t> row_of(WordId word) const;
  std::size_t dim() const;
  std::size_t positions() const;  // 0 without an output layer

  // Changes whenever the words or their input vectors do.
  std::uint64_t digest() const;

  // The vectors of `count` words from row `first`, laid out as in Embeddings.
  Matrix input(std::size_t first, std::size_t count) const;
  Matrix output(std::size_t first, std::size_t count) const;
  Matrix input() const { return input(0, words_.size()); }

  // Likewise without padding, for as many words as fill `values`, which a scan can reuse.
  void read_input(std::size_t first, std::span<float> values) const;
  void read_output(std::size_t first, std::span<float> values) const;

 private:
  struct Layers;
  std::unique_ptr<Layers> layers_;
  std::vector<WordId> words_;
};

}  // namespace lexdrift::store
