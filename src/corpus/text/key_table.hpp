#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "lexdrift/base/buffer.hpp"

namespace lexdrift::corpus {

// Readable bytes that follow padded text. The first of them is a space.
inline constexpr std::size_t kPadding = 64;

// A string in twelve bytes: itself with its length where it fits, and otherwise 88 bits of its
// hash. The odds of any collision among 100 million long strings are below 1 in 10^10.
struct Key {
  static constexpr std::size_t kInline = 11;

  std::uint64_t low = 0;
  std::uint32_t high = 0;  // never 0 for a string

  static Key of(std::string_view text) {
    if (text.size() > kInline) return hashed(text);
    std::array<char, 16> padded{};
    text.copy(padded.data(), text.size());
    return of_padded({padded.data(), text.size()});
  }

  // Reads up to twelve bytes, however short the text.
  static Key of_padded(std::string_view text) {
    if (text.size() > kInline) return hashed(text);
    static constexpr std::array<char, 2 * kInline + 2> kMask = {
        "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"};
    const Key bytes = load(text.data());
    const Key mask = load(kMask.data() + kInline - text.size());
    return {bytes.low & mask.low,
            (bytes.high & mask.high) | static_cast<std::uint32_t>(text.size() + 1) << 24};
  }

 private:
  static Key hashed(std::string_view text);

  static Key load(const char* bytes) {
    Key key;
    std::memcpy(&key.low, bytes, sizeof key.low);
    std::memcpy(&key.high, bytes + sizeof key.low, sizeof key.high);
    return key;
  }
};

// A map from strings to numbers that finds one in a single cache line. Every token of a corpus
// goes through one, and general maps spend several times as long on following pointers.
class KeyTable {
 public:
  KeyTable() { allocate(kFirstBits); }

  std::size_t size() const { return size_; }

  // The key's number. For a new key it is what `make()` returns, which must not use this table.
  template <class Make>
  std::uint32_t find_or_add(Key key, Make make) {
    Slot* slot = find(key);
    if (slot->high != 0) [[likely]] {
      return slot->value;
    }
    return add(slot, key, make());
  }

  // Starts to fetch the key's place, which in a large table is seldom in a cache.
  void prefetch(Key key) const { __builtin_prefetch(slots() + home_of(key)); }

 private:
  static constexpr unsigned kFirstBits = 8;

  struct Slot {
    std::uint64_t low;
    std::uint32_t high;  // 0 in a free slot
    std::uint32_t value;
  };

  Slot* slots() const { return static_cast<Slot*>(memory_.data()); }

  std::size_t home_of(Key key) const {
    const std::uint64_t mixed = key.low ^ (key.low >> 29) ^ (key.high * 0xC2B2AE3D27D4EB4F);
    return (mixed * 0x9E3779B97F4A7C15) >> shift_;
  }

  Slot* find(Key key) const {
    for (std::size_t i = home_of(key);; i = (i + 1) & mask_) {
      Slot* slot = slots() + i;
      if (((slot->low ^ key.low) | (slot->high ^ key.high)) == 0 || slot->high == 0) return slot;
    }
  }

  std::uint32_t add(Slot* slot, Key key, std::uint32_t value);
  void allocate(std::size_t bits);

  Buffer memory_;
  std::size_t shift_ = 0;
  std::size_t mask_ = 0;
  std::size_t size_ = 0;
};

}  // namespace lexdrift::corpus
