#include "corpus/cache/volume.hpp"

#include <algorithm>
#include <utility>

#include "lexdrift/corpus/cache.hpp"

namespace lexdrift::corpus {

Volume::Volume(std::filesystem::path folder, Manifest manifest)
    : folder_(std::move(folder)), manifest_(std::move(manifest)) {
  for (std::size_t table = 0; table < kTables; ++table) {
    const std::filesystem::path path = folder_ / kTableNames[table];
    if (!exists(path)) throw_damaged(path, "is missing");
    if (files_[table].emplace(path).bytes().size() != manifest_.seals[table].bytes) {
      throw_damaged(path, "has the wrong size");
    }
  }
}

void Volume::verify(Table table) const {
  if (checksum(files_[table]->bytes()) != manifest_.seals[table].checksum) {
    throw_damaged(folder_ / kTableNames[table], "fails its checksum");
  }
  verified_[table].store(true, std::memory_order_relaxed);
}

std::span<const std::uint64_t> Volume::blocks_of(const StoredSlice& slice) const {
  return values_of<std::uint64_t>(table(kOrder)).subspan(slice.first_block, slice.blocks);
}

std::span<const Cell> Volume::cells(const Block& block) const {
  const auto cells = stream().subspan(block.offset, block.cells);
  if (checksum(bytes_of(cells)) != block.checksum) {
    throw_damaged(folder_ / kTableNames[kStream], "fails its checksum");
  }
  return cells;
}

std::span<const Cell> Volume::cells(Range range) const {
  const auto all = blocks();
  auto block = std::ranges::upper_bound(all, range.begin, {}, &Block::offset) - 1;
  for (; block != all.end() && block->offset < range.end; ++block) cells(*block);
  return stream().subspan(range.begin, range.size());
}

Range Volume::extent(std::size_t part) const {
  const auto all = parts();
  return {all[part].offset, part + 1 < all.size() ? all[part + 1].offset : stream().size()};
}

void Volume::append_words(std::span<const Cell> cells, std::vector<WordId>& words) const {
  const WordId* word_of = type_words().data();
  const std::size_t before = words.size();
  words.resize(before + cells.size());
  WordId* out = words.data() + before;
  const auto put = [&](WordId word) {
    *out = word;
    out += word != kPunctuation ? 1 : 0;
  };
  // Where a word is stored depends on the one before. Many processors make a load wait for that, so
  // a batch is looked up first.
  constexpr std::ptrdiff_t kBatch = 8;
  for (const Cell* in = cells.data(), *end = in + cells.size(); in < end;) {
    if (end - in < 2 * kBatch) {
      put(word_of[take_type(in)]);
      continue;
    }
    std::array<WordId, kBatch> batch;
    for (WordId& word : batch) word = word_of[take_type(in)];
    for (const WordId word : batch) put(word);
  }
  words.resize(static_cast<std::size_t>(out - words.data()));
}

}  // namespace lexdrift::corpus
