#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "corpus/cache/layout.hpp"
#include "lexdrift/base/open_file.hpp"

namespace lexdrift::corpus {

// Some encoded text, with one worker's own numbers for types and slices. Offsets count tokens
// rather than cells, and documents count from the piece's first.
struct Piece {
  std::vector<Cell> cells;
  std::vector<Block> blocks;
  std::vector<Part> parts;
  std::string names;
};

// What the other workers need to know of a piece.
struct PieceSummary {
  std::array<std::uint64_t, 3> place{};  // in the input: task, chunk, and piece of that chunk
  std::uint64_t spill_offset = 0;
  std::uint32_t tokens = 0;  // with punctuation and the marks of sentence ends
  std::uint32_t cells = 0;
  std::uint32_t blocks = 0;
  std::uint32_t parts = 0;
  std::uint64_t name_bytes = 0;
  std::uint32_t documents = 0;
  std::uint32_t first_slice = 0;
  std::uint32_t last_slice = 0;
  bool starts_document = false;  // if not, it may go on with that of the piece before
  bool starts_sentence = false;
  bool ends_document = false;
  bool unused = false;  // leaves no padding
};

// Pieces on disk, between the reading of the text and the numbering of its types. The file has no
// name, so it goes when the job does, however that ends.
class Spill {
 public:
  explicit Spill(const std::filesystem::path& path);

  // Fills in the summary's sizes and offset.
  void put(const Piece& piece, PieceSummary& summary);
  void get(const PieceSummary& summary, Piece& piece) const;

 private:
  File file_;
  std::uint64_t size_ = 0;
};

}  // namespace lexdrift::corpus
