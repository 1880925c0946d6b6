#include "corpus/building/stream.hpp"

#include <algorithm>
#include <deque>

#include "lexdrift/base/stop.hpp"

namespace lexdrift::corpus {
namespace {

// Where a piece goes.
struct Slot {
  const PieceSummary* summary;
  std::size_t worker;
  bool continues_document = false;
  bool continues_sentence = false;
  std::uint64_t document = 0;
  std::uint64_t block = 0;
  std::uint64_t part = 0;
  std::uint64_t name = 0;
  std::uint64_t cell = 0;
};

class StreamWriter {
 public:
  StreamWriter(const Site& site, const Reading& reading, const std::vector<std::string>& slices)
      : site_(site), reading_(reading), buffers_(site.threads.size()) {
    for (const Findings& findings : reading.findings) {
      std::vector<std::uint32_t>& numbers = slice_numbers_.emplace_back();
      for (const std::string& name : findings.slices) {
        numbers.push_back(std::ranges::find(slices, name) - slices.begin());
      }
    }
    lay_out();
  }

  void write() {
    std::vector<std::uint64_t> cells(slots_.size());
    site_.team.together([&] {
      for (std::size_t thread = 0; thread < site_.threads.size(); ++thread) {
        type_numbers_.emplace_back(site_.numbers_file(site_.worker(thread)));
      }
      for_own_pieces(
          [&](std::size_t i, Buffers& buffers) { cells[i] = measure(slots_[i], buffers); });
    });
    site_.stop_if_asked();
    site_.team.ranks.sum(std::span(cells));
    for (std::size_t i = 1; i < slots_.size(); ++i)
      slots_[i].cell = slots_[i - 1].cell + cells[i - 1];

    site_.team.together([&] {
      const auto open = [&](Table table) {
        return File(site_.folder / kTableNames[table], File::kWrite);
      };
      const File stream = open(kStream);
      const File blocks = open(kBlocks);
      const File parts = open(kParts);
      const File names = open(kNames);
      for_own_pieces([&](std::size_t i, Buffers& buffers) {
        const Slot& slot = slots_[i];
        buffers.cells.resize(cells[i]);
        renumber(slot, buffers);
        stream.write_through(slot.cell * sizeof(Cell), bytes_of(buffers.cells));
        blocks.write(slot.block * sizeof(Block), bytes_of(buffers.piece.blocks));
        parts.write(slot.part * sizeof(Part), bytes_of(buffers.piece.parts));
        names.write(slot.name, buffers.piece.names);
      });
      for (const File* file : {&stream, &blocks, &parts, &names}) file->sync();
    });
    site_.stop_if_asked();
  }

 private:
  struct Buffers {
    Piece piece;
    std::vector<Cell> cells;
  };

  std::uint32_t slice_number(std::size_t worker, std::uint32_t own) const {
    return own < kUnsliced ? slice_numbers_[worker][own] : own;
  }

  void lay_out() {
    std::vector<Slot> all;
    for (std::size_t worker = 0; worker < reading_.findings.size(); ++worker) {
      for (const PieceSummary& piece : reading_.findings[worker].pieces)
        all.push_back({&piece, worker});
    }
    std::ranges::sort(all, {}, [](const Slot& slot) { return slot.summary->place; });
    Slot next{};
    bool document_ended = true;
    bool sentence_ended = true;
    std::uint32_t last_slice = 0;
    for (const Slot& slot : all) {
      const PieceSummary& piece = *slot.summary;
      if (piece.tokens == 0) {
        document_ended = document_ended || piece.ends_document;
        sentence_ended = sentence_ended || piece.starts_sentence;
        continue;
      }
      next.summary = &piece;
      next.worker = slot.worker;
      next.continues_document = !document_ended && !piece.starts_document &&
                                slice_number(slot.worker, piece.first_slice) == last_slice;
      next.continues_sentence =
          next.continues_document && !sentence_ended && !piece.starts_sentence;
      if (next.continues_document) --next.document;
      slots_.push_back(next);
      next.document += piece.documents;
      next.block += piece.blocks;
      next.part += piece.parts;
      next.name += piece.name_bytes;
      document_ended = piece.ends_document;
      sentence_ended = false;
      last_slice = slice_number(slot.worker, piece.last_slice);
    }
  }

  std::size_t thread_of(const Slot& slot) const { return slot.worker % site_.threads.size(); }
  const TypeId* numbers_of(const Slot& slot) const {
    return values_of<TypeId>(type_numbers_[thread_of(slot)].bytes()).data();
  }

  // Calls `visit(slot's number, buffers)` with each piece that this rank spilled.
  template <class Visit>
  void for_own_pieces(Visit visit) {
    site_.threads.for_each(slots_.size(), [&](std::size_t i, std::size_t thread) {
      const Slot& slot = slots_[i];
      if (slot.worker / site_.threads.size() != site_.team.ranks.rank() || stop_requested()) return;
      reading_.spills[thread_of(slot)].get(*slot.summary, buffers_[thread].piece);
      visit(i, buffers_[thread]);
    });
  }

  // The cells that the piece takes with the final numbers.
  std::uint64_t measure(const Slot& slot, const Buffers& buffers) const {
    const TypeId* numbers = numbers_of(slot);
    std::uint64_t cells = slot.summary->tokens;
    for_each_type(buffers.piece.cells,
                  [&](TypeId own) { cells += numbers[own] >= kShortTypes ? 1 : 0; });
    return cells;
  }

  void renumber(const Slot& slot, Buffers& buffers) const {
    Piece& piece = buffers.piece;
    const TypeId* numbers = numbers_of(slot);
    const Cell* in = piece.cells.data();
    Cell* out = buffers.cells.data();
    std::uint64_t token = 0;
    // Goes on to a token, and returns its offset in the stream.
    const auto advance = [&](std::uint64_t to) {
      for (; token < to; ++token) out = put_type(out, numbers[take_type(in)]);
      return slot.cell + static_cast<std::uint64_t>(out - buffers.cells.data());
    };
    auto part = piece.parts.begin();
    for (auto block = piece.blocks.begin(); block != piece.blocks.end(); ++block) {
      const std::uint64_t end =
          block + 1 != piece.blocks.end() ? block[1].offset : slot.summary->tokens;
      block->offset = advance(block->offset);
      const Cell* first = out;
      for (; part != piece.parts.end() && part->offset < end; ++part) {
        part->offset = advance(part->offset);
        part->starts = part->document == 0 && slot.continues_document ? 0 : 1;
        part->document += slot.document;
        part->name_offset += slot.name;
        part->slice = slice_number(slot.worker, part->slice);
      }
      block->cells = static_cast<std::uint16_t>(advance(end) - block->offset);
      block->checksum = checksum(bytes_of(std::span(first, block->cells)));
      block->slice = slice_number(slot.worker, block->slice);
    }
    piece.blocks[0].continues = slot.continues_sentence ? 1 : 0;
  }

  const Site& site_;
  const Reading& reading_;
  std::vector<std::vector<std::uint32_t>> slice_numbers_;  // by worker
  std::deque<MappedFile> type_numbers_;                    // by thread
  std::vector<Slot> slots_;                                // of the pieces that hold tokens
  std::vector<Buffers> buffers_;
};

}  // namespace

void write_stream(const Site& site, const Reading& reading,
                  const std::vector<std::string>& slices) {
  StreamWriter(site, reading, slices).write();
}

}  // namespace lexdrift::corpus
