#include <algorithm>
#include <stdexcept>

#include "corpus/cache/string_table.hpp"
#include "corpus/cache/volume.hpp"
#include "lexdrift/corpus/cache.hpp"

namespace lexdrift::corpus {
namespace {

// The end of the sentence that `block` goes on with.
void read_margin_before(const Volume& volume, std::uint64_t block, std::vector<WordId>& margin) {
  const auto blocks = volume.blocks();
  std::vector<WordId> words;
  for (; blocks[block].continues != 0 && margin.size() < kPassageMargin; --block) {
    words.clear();
    volume.append_words(volume.cells(blocks[block - 1]), words);
    const auto room = std::min(words.size(), kPassageMargin - margin.size());
    const auto limit = words.rbegin() + static_cast<std::ptrdiff_t>(room);
    const auto stop = std::find(words.rbegin(), limit, kSentenceEnd);
    margin.insert(margin.begin(), stop.base(), words.end());
    if (stop != limit) break;
  }
}

// The rest of the sentence that `block` leaves open.
void read_margin_after(const Volume& volume, std::uint64_t block, Passage& passage) {
  const auto blocks = volume.blocks();
  std::vector<WordId>& tokens = passage.tokens;
  const std::size_t limit = passage.end + kPassageMargin;
  while (tokens.size() < limit && ++block < blocks.size() && blocks[block].continues != 0) {
    volume.append_words(volume.cells(blocks[block]), tokens);
    tokens.resize(std::min(tokens.size(), limit));
    const auto margin = tokens.begin() + static_cast<std::ptrdiff_t>(passage.end);
    const auto stop = std::find(margin, tokens.end(), kSentenceEnd);
    if (stop != tokens.end()) {
      tokens.erase(stop, tokens.end());
      break;
    }
  }
}

// The cell at which the passage's token `index` starts.
std::uint64_t cell_of(const Volume& volume, const Block& block, std::size_t index) {
  const auto cells = volume.cells(block);
  const auto word_of = volume.type_words();
  for (const Cell* in = cells.data(); in < cells.data() + cells.size();) {
    const auto cell = static_cast<std::uint64_t>(in - cells.data());
    if (word_of[take_type(in)] != kPunctuation && index-- == 0) return block.offset + cell;
  }
  throw std::out_of_range("no such token in the block");
}

// The cells of the document that holds `part`: at least `reach` on each side of `cell`, where
// there are so many.
Range document_around(const Volume& volume, std::size_t part, std::uint64_t cell,
                      std::uint64_t reach) {
  const auto parts = volume.parts();
  const auto same = [&](std::size_t other) {
    return other < parts.size() && parts[other].document == parts[part].document;
  };
  std::size_t first = part;
  while (first > 0 && same(first - 1) && cell - parts[first].offset < reach) --first;
  std::size_t last = part;
  while (same(last + 1) && parts[last + 1].offset - cell < reach) ++last;
  return {parts[first].offset, volume.extent(last).end};
}

}  // namespace

std::string spell(std::span<const SurfaceToken> tokens) {
  std::string text;
  for (const SurfaceToken& token : tokens) {
    if (!token.glued && !text.empty()) text += ' ';
    text += token.form;
  }
  return text;
}

std::uint64_t CachedText::blocks() const {
  return blocks_ ? blocks_->size() : volume_->blocks().size();
}

std::uint64_t CachedText::stored_block(std::uint64_t block) const {
  return blocks_ ? (*blocks_)[block] : block;
}

void CachedText::read(std::uint64_t block, Passage& passage) const {
  const auto blocks = volume_->blocks();
  const std::uint64_t stored = stored_block(block);
  std::vector<WordId>& tokens = passage.tokens;
  tokens.clear();
  read_margin_before(*volume_, stored, tokens);
  passage.begin = tokens.size();
  volume_->append_words(volume_->cells(blocks[stored]), tokens);
  const bool open = passage.begin == tokens.size() || tokens.back() != kSentenceEnd;
  const bool continued = stored + 1 < blocks.size() && blocks[stored + 1].continues != 0;
  if (open && !continued) tokens.push_back(kSentenceEnd);
  passage.end = tokens.size();
  if (open && continued) read_margin_after(*volume_, stored, passage);
}

std::vector<std::uint64_t> CachedText::blocks_with(WordId word, Range range) const {
  // A type's last cell is its low 16 bits, so no decoding is needed.
  std::vector<std::uint8_t> marked(std::size_t{1} << 16);
  const auto word_of = volume_->type_words();
  for (std::size_t type = 0; type < word_of.size(); ++type) {
    if (word_of[type] == word) marked[static_cast<Cell>(type)] = 1;
  }
  const auto blocks = volume_->blocks();
  std::vector<std::uint64_t> found;
  for (std::uint64_t block = range.begin; block < range.end; ++block) {
    unsigned any = 0;
#pragma GCC unroll 8
    for (const Cell cell : volume_->cells(blocks[stored_block(block)])) any |= marked[cell];
    if (any != 0) found.push_back(block);
  }
  return found;
}

Excerpt CachedText::excerpt(std::uint64_t block, std::size_t index, std::size_t context) const {
  const auto blocks = volume_->blocks();
  const auto parts = volume_->parts();
  const std::uint64_t node = cell_of(*volume_, blocks[stored_block(block)], index);
  const auto part = std::ranges::upper_bound(parts, node, {}, &Part::offset) - 1;

  // A token takes at most two cells, and one more if a sentence ends with it.
  const std::uint64_t reach = 3 * (context + 1);
  Range range =
      document_around(*volume_, static_cast<std::size_t>(part - parts.begin()), node, reach);
  range.end = std::min(range.end, node + reach);
  // Decoding can only start where a type does, as at the start of a block.
  const auto first =
      std::ranges::upper_bound(blocks, node - std::min(node, reach), {}, &Block::offset) - 1;
  range.begin = std::max(range.begin, first->offset);

  Excerpt excerpt;
  // Only the reader of a document's start knows its line.
  auto head = part;
  while (head->starts == 0) --head;
  excerpt.document = volume_->table(kNames).substr(head->name_offset, head->name_bytes);
  if (part->slice < kUnsliced) excerpt.slice = slices_[part->slice];
  std::vector<TypeId> types;
  const auto cells = volume_->cells(range);
  for (const Cell* in = cells.data(); in < cells.data() + cells.size();) {
    if (in == cells.data() + (node - range.begin)) excerpt.node = types.size();
    if (const TypeId type = take_type(in); type != kEndType) types.push_back(type);
  }
  const std::size_t begin = excerpt.node - std::min(excerpt.node, context);
  const std::size_t end = std::min(types.size(), excerpt.node + context + 1);
  const StringTable forms(volume_->table(kForms));
  const auto word_of = volume_->type_words();
  for (std::size_t i = begin; i < end; ++i) {
    excerpt.tokens.push_back({forms[types[i]], word_of[types[i]], forms.values()[types[i]] != 0});
  }
  excerpt.node -= begin;
  return excerpt;
}

}  // namespace lexdrift::corpus
