#include "corpus/text/key_table.hpp"

#include <xxhash.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace lexdrift::corpus {

Key Key::hashed(std::string_view text) {
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  return {hash.low64, static_cast<std::uint32_t>(hash.high64) | 0xFF000000};
}

void KeyTable::allocate(std::size_t bits) {
  memory_ = Buffer(sizeof(Slot) << bits);
  shift_ = 64 - bits;
  mask_ = (std::size_t{1} << bits) - 1;
}

std::uint32_t KeyTable::add(Slot* slot, Key key, std::uint32_t value) {
  *slot = {key.low, key.high, value};
  if (2 * ++size_ <= mask_) return value;

  auto* slots = static_cast<Slot*>(memory_.data());
  Slot* end = std::remove_if(slots, slots + mask_ + 1, [](const Slot& s) { return s.high == 0; });
  // Frequent strings come early and so have low numbers. They get the first choice of slots.
  std::partition(slots, end, [&](const Slot& s) { return s.value < size_ / 8; });
  const Buffer old = std::move(memory_);
  allocate(64 - shift_ + 1);
  for (; slots != end; ++slots) *find({slots->low, slots->high}) = *slots;
  return value;
}

}  // namespace lexdrift::corpus
