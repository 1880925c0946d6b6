#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "corpus/input/source.hpp"
#include "lexdrift/base/open_file.hpp"

namespace lexdrift::corpus {

// A stretch of a file that a reader takes at once.
struct Chunk {
  std::string bytes;
  std::uint64_t first_line = 1;
  std::string prelude;  // the outline of all that came before
  bool starts_file = true;
  bool ends_file = true;

  // Makes every line end in "\n", and removes byte order marks.
  void tidy();
  // The offset of a byte that UTF-8 text cannot have, if there is one.
  std::optional<std::size_t> find_fault() const;
  std::uint64_t line_of(std::size_t offset) const;
  // Throws BadInput for such a byte.
  void validate() const;
  // The text, followed by padding. Adds the padding, so it is called once and last.
  std::string_view padded();
};

std::uint64_t count_lines(std::string_view text);

// Where a format's text may be cut. A file is divided into cells of equal size, and each cell
// gives at most one cut, from its own bytes alone. So workers agree without talking.
struct Cutting {
  // An offset in the cell, or npos. The cell is raw: untidied, and cut anywhere at both ends.
  std::size_t (*find)(std::string_view cell);
  std::size_t limit;         // the most bytes between two cuts
  std::string_view refusal;  // the message for more
};

// Cuts between any two characters, but not between the two of a line end.
std::size_t cut_anywhere(std::string_view cell);
inline constexpr Cutting kCutAnywhere = {cut_anywhere, 1 << 20, "these bytes are not text"};

// The start of the first whole line of a cell, or of the first after `from`; npos if none is sure.
std::size_t next_line(std::string_view cell, std::size_t from = 0);

// The chunks of a file, one after another, tidied.
class ChunkStream {
 public:
  ChunkStream(const std::filesystem::path& path, const Encoding& encoding, const Cutting& cutting,
              std::size_t cell_bytes);

  // False after the last one. Leaves the prelude alone.
  bool next(Chunk& chunk);
  std::uint64_t consumed() const { return source_.consumed(); }

 private:
  void fill(Chunk& chunk);

  Source source_;
  const Cutting& cutting_;
  std::size_t cell_bytes_;
  std::string rest_;  // of the last cell, after its cut
  std::uint64_t line_ = 1;
  bool started_ = false;
  bool ended_ = false;
};

// Reads the chunk that starts in cell number `cell` of a file that is plain UTF-8, and tidies it.
// It is empty if the cell has no cut. Leaves the prelude and the first line alone.
void read_chunk(const File& file, const Cutting& cutting, std::size_t cell_bytes,
                std::uint64_t cell, Chunk& chunk);

}  // namespace lexdrift::corpus
