#pragma once

// A cache holds a folder for each volume: "0" for the first input, and "1", "2", ... for slices
// that were added later. Every token is stored once, as the number of its surface type: a form
// with its unit and spacing. Training maps types to word ids, and concordances map them to forms.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace lexdrift::corpus {

static_assert(std::endian::native == std::endian::little, "the cache is stored little-endian");

inline constexpr std::uint64_t kCacheVersion = 1;

// The files of a volume, beside its manifest.
enum Table : std::uint8_t {
  kStream,      // Cells, checked block by block
  kBlocks,      // Blocks, in the order of the stream
  kOrder,       // 64-bit numbers of blocks, slice after slice
  kParts,       // Parts, in the order of the stream
  kNames,       // the bytes of documents' names
  kTypeWords,   // each type's WordId
  kForms,       // a string table: each type's form, and 1 if it is glued to the token before
  kVocabulary,  // a string table of words and counts; empty but in volume 0
  kRareWords,   // likewise for the words that are not in the vocabulary
  kCounts,      // 64-bit counts, slices x words
  kTables
};
inline constexpr std::array<std::string_view, kTables> kTableNames = {
    "stream",     "blocks", "order",      "parts",      "names",
    "type_words", "forms",  "vocabulary", "rare_words", "counts"};

// Types are numbered by falling count, after the mark that ends a sentence.
using TypeId = std::uint32_t;
inline constexpr TypeId kEndType = 0;

// A type takes one cell if it is frequent, and otherwise two. Unlike a code of single bytes, this
// leaves the decoder a branch that it nearly always predicts.
using Cell = std::uint16_t;
inline constexpr TypeId kShortTypes = 0xC000;
inline constexpr TypeId kMaxTypes = 1U << 30;

inline Cell* put_type(Cell* out, TypeId type) {
  if (type >= kShortTypes) *out++ = static_cast<Cell>(kShortTypes + (type >> 16));
  *out++ = static_cast<Cell>(type);
  return out;
}

inline TypeId take_type(const Cell*& in) {
  const TypeId first = *in++;
  if (first < kShortTypes) [[likely]] {
    return first;
  }
  return (first - kShortTypes) << 16 | *in++;
}

template <class Visit>
void for_each_type(std::span<const Cell> cells, Visit visit) {
  for (const Cell* in = cells.data(), *end = in + cells.size(); in < end;) visit(take_type(in));
}

// In place of a slice's number, for text that counts towards the base only.
inline constexpr std::uint32_t kSkipped = 0xFFFFFFFF;   // by --skip-slice
inline constexpr std::uint32_t kUnsliced = 0xFFFFFFFE;  // for want of a usable value

struct Block {
  std::uint64_t offset = 0;  // in cells
  std::uint64_t checksum = 0;
  std::uint32_t slice = 0;
  std::uint16_t cells = 0;
  std::uint16_t continues = 0;  // 1 if it goes on with the last sentence of the block before
};

// A stretch of one document, which reaches to the next part.
struct Part {
  std::uint64_t offset = 0;  // in cells
  std::uint64_t document = 0;
  std::uint64_t name_offset = 0;
  std::uint32_t name_bytes = 0;
  std::uint32_t slice = 0;
  std::uint32_t tokens = 0;
  std::uint32_t starts = 0;  // 1 for a document's first part
};

template <class T>
std::string_view bytes_of(const T& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(*values.data())};
}

template <class T>
std::span<const T> values_of(std::string_view bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

std::uint64_t checksum(std::string_view bytes);

}  // namespace lexdrift::corpus
