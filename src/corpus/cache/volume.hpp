#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "corpus/cache/layout.hpp"
#include "corpus/cache/manifest.hpp"
#include "lexdrift/base/open_file.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/base/word.hpp"

namespace lexdrift::corpus {

// The mapped files of one volume. Each is compared with its checksum when it is first used.
class Volume {
 public:
  Volume(std::filesystem::path folder, Manifest manifest);

  const Manifest& manifest() const { return manifest_; }

  std::string_view table(Table table) const {
    if (!verified_[table].load(std::memory_order_relaxed)) verify(table);
    return files_[table]->bytes();
  }

  std::span<const Block> blocks() const { return values_of<Block>(table(kBlocks)); }
  std::span<const Part> parts() const { return values_of<Part>(table(kParts)); }
  std::span<const WordId> type_words() const { return values_of<WordId>(table(kTypeWords)); }
  std::span<const std::uint64_t> blocks_of(const StoredSlice& slice) const;

  std::span<const Cell> cells(const Block& block) const;
  // `range` is in cells, and may cover any blocks.
  std::span<const Cell> cells(Range range) const;
  Range extent(std::size_t part) const;

  // Appends the word ids and marks that the cells stand for.
  void append_words(std::span<const Cell> cells, std::vector<WordId>& words) const;

 private:
  void verify(Table table) const;
  std::span<const Cell> stream() const { return values_of<Cell>(files_[kStream]->bytes()); }

  std::filesystem::path folder_;
  Manifest manifest_;
  std::array<std::optional<MappedFile>, kTables> files_;
  mutable std::array<std::atomic<bool>, kTables> verified_{};
};

}  // namespace lexdrift::corpus
