#include "lexdrift/corpus/cache.hpp"

#include <algorithm>
#include <string>

#include "corpus/cache/string_table.hpp"
#include "corpus/cache/volume.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

// Cuts a part where blocks meet, and shares out its tokens by cells.
void add_stretches(const Volume& volume, std::uint32_t number, std::size_t part, Stretches& all) {
  const auto blocks = volume.blocks();
  const Range extent = volume.extent(part);
  const auto tokens_before = [&](std::uint64_t cell) {
    return volume.parts()[part].tokens * (cell - extent.begin) / extent.size();
  };
  auto block = std::ranges::upper_bound(blocks, extent.begin, {}, &Block::offset) - 1;
  for (std::uint64_t begin = extent.begin; begin < extent.end; ++block) {
    const std::uint64_t end = std::min(extent.end, block->offset + block->cells);
    all.stretches.push_back({static_cast<std::uint64_t>(block - blocks.begin()), number,
                             static_cast<std::uint16_t>(begin - block->offset),
                             static_cast<std::uint16_t>(end - begin)});
    all.tokens.push_back(static_cast<std::uint16_t>(tokens_before(end) - tokens_before(begin)));
    begin = end;
  }
}

}  // namespace

Cache::Cache(const std::filesystem::path& folder) {
  for (std::size_t v = 0; v == 0 || exists(folder / std::to_string(v)); ++v) {
    const std::filesystem::path path = folder / std::to_string(v);
    volumes_.push_back(std::make_unique<Volume>(path, read_manifest(path)));
  }
  const std::vector<std::string>& order = volumes_.back()->manifest().order;
  slices_.resize(order.size());
  homes_.resize(order.size());
  for (std::size_t v = 0; v < volumes_.size(); ++v) {
    std::vector<std::size_t>& numbers = numbers_.emplace_back();
    for (const StoredSlice& slice : volumes_[v]->manifest().slices) {
      const auto number =
          static_cast<std::size_t>(std::ranges::find(order, slice.name) - order.begin());
      slices_.at(number) = {slice.name, slice.tokens, slice.documents, v > 0};
      homes_[number] = {v, numbers.size()};
      numbers.push_back(number);
    }
  }
}

Cache::Cache(Cache&&) noexcept = default;
Cache& Cache::operator=(Cache&&) noexcept = default;
Cache::~Cache() = default;

std::size_t Cache::words() const { return counts().size(); }

std::string_view Cache::word(WordId id) const {
  return StringTable(volumes_[0]->table(kVocabulary))[id];
}

std::span<const std::uint64_t> Cache::counts() const {
  return StringTable(volumes_[0]->table(kVocabulary)).values();
}

void Cache::for_each_rare_word(
    const std::function<void(std::string_view, std::uint64_t)>& visit) const {
  for (const auto& volume : volumes_) {
    const StringTable rare(volume->table(kRareWords));
    for (std::size_t i = 0; i < rare.size(); ++i) visit(rare[i], rare.values()[i]);
  }
}

std::uint64_t Cache::rare_count(std::string_view word) const {
  std::uint64_t total = 0;
  for_each_rare_word([&](std::string_view rare, std::uint64_t count) {
    if (rare == word) total += count;
  });
  return total;
}

std::string Cache::normalise(std::string_view word) const {
  // The part of speech keeps its case.
  const std::size_t tag =
      unit() == "lemma+pos" ? std::min(word.rfind(kPosSeparator), word.size()) : word.size();
  return to_unit(word.substr(0, tag), volumes_[0]->manifest().lowercase) + nfc(word.substr(tag));
}

bool Cache::ordered() const { return volumes_.back()->manifest().ordered; }

std::span<const std::uint64_t> Cache::counts(std::size_t slice) const {
  const Home& home = homes_.at(slice);
  return values_of<std::uint64_t>(volumes_[home.volume]->table(kCounts))
      .subspan(home.slice * words(), words());
}

std::uint64_t Cache::tokens() const { return volumes_[0]->manifest().tokens; }
const std::string& Cache::unit() const { return volumes_[0]->manifest().unit; }
const std::string& Cache::format() const { return volumes_[0]->manifest().format; }

CachedText Cache::volume_text(std::size_t volume) const {
  CachedText text;
  text.volume_ = volumes_[volume].get();
  text.slices_ = numbers_[volume];
  return text;
}

CachedText Cache::text(std::size_t slice) const {
  const Home& home = homes_.at(slice);
  CachedText text = volume_text(home.volume);
  text.blocks_ = text.volume_->blocks_of(text.volume_->manifest().slices[home.slice]);
  text.counts_ = counts(slice);
  return text;
}

CachedText Cache::whole_text() const {
  CachedText text = volume_text(0);
  text.counts_ = counts();
  return text;
}

Stretches Cache::stretches() const {
  Stretches all;
  all.documents.resize(slices_.size());
  for (std::uint32_t v = 0; v < volumes_.size(); ++v) {
    const auto parts = volumes_[v]->parts();
    for (std::size_t p = 0; p < parts.size(); ++p) {
      if (parts[p].slice >= kUnsliced) continue;
      const std::uint64_t first = all.stretches.size();
      add_stretches(*volumes_[v], v, p, all);
      std::vector<Range>& documents = all.documents[numbers_[v][parts[p].slice]];
      if (parts[p].starts != 0 || documents.empty() || documents.back().end != first) {
        documents.push_back({first, first});
      }
      documents.back().end = all.stretches.size();
    }
  }
  return all;
}

void Cache::read(const Stretch& stretch, std::vector<WordId>& tokens) const {
  const Volume& volume = *volumes_[stretch.volume];
  const auto cells = volume.cells(volume.blocks()[stretch.block]);
  volume.append_words(cells.subspan(stretch.first_cell, stretch.cells), tokens);
  if (tokens.empty() || tokens.back() != kSentenceEnd) tokens.push_back(kSentenceEnd);
}

}  // namespace lexdrift::corpus
