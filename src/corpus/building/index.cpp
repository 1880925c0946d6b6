#include "corpus/building/index.hpp"

#include <algorithm>

#include "corpus/cache/string_table.hpp"
#include "corpus/cache/volume.hpp"
#include "lexdrift/base/stop.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kHeldBlockNumbers = 512;

void write_order(const std::filesystem::path& folder, std::vector<StoredSlice>& slices) {
  const MappedFile file(folder / kTableNames[kBlocks]);
  const auto blocks = values_of<Block>(file.bytes());
  for (const Block& block : blocks) {
    if (block.cells == 0) throw_damaged(folder / kTableNames[kBlocks], "was not written whole");
    if (block.slice < kUnsliced) ++slices.at(block.slice).blocks;
  }
  std::vector<std::uint64_t> next;
  std::uint64_t total = 0;
  for (StoredSlice& slice : slices) {
    slice.first_block = next.emplace_back(total);
    total += slice.blocks;
  }
  const File order(folder / kTableNames[kOrder], File::kWrite);
  std::vector<std::vector<std::uint64_t>> held(slices.size());
  const auto flush = [&](std::size_t slice) {
    order.write(next[slice] * sizeof(std::uint64_t), bytes_of(held[slice]));
    next[slice] += held[slice].size();
    held[slice].clear();
  };
  for (std::uint64_t block = 0; block < blocks.size(); ++block) {
    const std::uint32_t slice = blocks[block].slice;
    if (slice >= kUnsliced) continue;
    held[slice].push_back(block);
    if (held[slice].size() == kHeldBlockNumbers) flush(slice);
  }
  for (std::size_t slice = 0; slice < slices.size(); ++slice) flush(slice);
  order.sync();
}

}  // namespace

Unsliced write_index(const std::filesystem::path& folder, Manifest& manifest) {
  write_order(folder, manifest.slices);
  Unsliced unsliced;
  const MappedFile file(folder / kTableNames[kParts]);
  for (const Part& part : values_of<Part>(file.bytes())) {
    if (part.name_bytes == 0) throw_damaged(folder / kTableNames[kParts], "was not written whole");
    const auto add_to = [&](auto& total) {
      total.tokens += part.tokens;
      total.documents += part.starts;
    };
    add_to(manifest);
    if (part.slice < kUnsliced) add_to(manifest.slices.at(part.slice));
    if (part.slice == kUnsliced) add_to(unsliced);
  }
  return unsliced;
}

void seal(const std::filesystem::path& folder, Table table, Manifest& manifest) {
  const MappedFile file(folder / kTableNames[table]);
  manifest.seals[table] = {file.bytes().size(), table == kStream ? 0 : checksum(file.bytes())};
}

void write_counts(const Site& site, const Manifest& manifest, std::size_t words) {
  std::optional<Volume> volume;
  site.team.together([&] { volume.emplace(site.folder, manifest); });
  site.team.together([&] {
    const File file(site.folder / kTableNames[kCounts], File::kWrite);
    const auto totals = StringTable(volume->table(kVocabulary)).values();
    const WordId* word_of = volume->type_words().data();
    site.threads.for_each(manifest.slices.size(), [&](std::size_t number, std::size_t) {
      if (number % site.team.ranks.size() != site.team.ranks.rank() || stop_requested()) return;
      const StoredSlice& slice = manifest.slices[number];
      // One more, for all that is not a word.
      std::vector<std::uint64_t> counts(words + 1);
      if (slice.tokens == manifest.tokens && !totals.empty()) {
        std::ranges::copy(totals, counts.begin());
      } else {
        for (const std::uint64_t block : volume->blocks_of(slice)) {
          for_each_type(volume->cells(volume->blocks()[block]), [&](TypeId type) {
            ++counts[std::min<std::size_t>(word_of[type], words)];
          });
        }
      }
      counts.pop_back();
      file.write(number * words * sizeof(std::uint64_t), bytes_of(counts));
    });
    file.sync();
  });
  site.stop_if_asked();
}

}  // namespace lexdrift::corpus
