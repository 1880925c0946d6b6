#include "corpus/encoding/piece.hpp"

namespace lexdrift::corpus {

Spill::Spill(const std::filesystem::path& path) : file_(path, File::kWrite) { remove(path); }

void Spill::put(const Piece& piece, PieceSummary& summary) {
  summary.spill_offset = size_;
  summary.cells = static_cast<std::uint32_t>(piece.cells.size());
  summary.blocks = static_cast<std::uint32_t>(piece.blocks.size());
  summary.parts = static_cast<std::uint32_t>(piece.parts.size());
  summary.name_bytes = piece.names.size();
  for (const std::string_view bytes : {bytes_of(piece.cells), bytes_of(piece.blocks),
                                       bytes_of(piece.parts), bytes_of(piece.names)}) {
    file_.write(size_, bytes);
    size_ += bytes.size();
  }
}

void Spill::get(const PieceSummary& summary, Piece& piece) const {
  std::uint64_t offset = summary.spill_offset;
  const auto read = [&](auto& values, std::size_t size) {
    values.resize(size);
    file_.read(offset, values.data(), bytes_of(values).size());
    offset += bytes_of(values).size();
  };
  read(piece.cells, summary.cells);
  read(piece.blocks, summary.blocks);
  read(piece.parts, summary.parts);
  read(piece.names, summary.name_bytes);
}

}  // namespace lexdrift::corpus
