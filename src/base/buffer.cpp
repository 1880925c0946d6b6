#include "lexdrift/base/buffer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <new>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/log.hpp"

namespace lexdrift {

#ifdef __SANITIZE_ADDRESS__  // it knows the bounds of heap blocks, and not of mappings

constexpr std::align_val_t kPage{4096};

Buffer::Buffer(std::size_t bytes)
    : data_(std::memset(operator new(bytes, kPage), 0, bytes)), size_(bytes) {}

Buffer::~Buffer() { operator delete(data_, kPage); }

#else

namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

// A huge page is cleared in the time that the faults of a few dozen small ones take.
std::size_t mapped_bytes(std::size_t bytes) {
  if (bytes < kHugePageBytes / 4) return bytes;
  return (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes;
}

}  // namespace

Buffer::Buffer(std::size_t bytes) : size_(bytes) {
  if (bytes == 0) return;
  const std::size_t length = mapped_bytes(bytes);
  const std::size_t spare = length < kHugePageBytes ? 0 : kHugePageBytes;
  data_ = mmap(nullptr, length + spare, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (data_ == MAP_FAILED) {
    throw Error(fmt::format("out of memory for another {}; raise --min-count or lower --dim",
                            format_bytes(static_cast<double>(bytes))));
  }
  if (spare == 0) return;
  // A huge page starts at a multiple of its size.
  char* start = static_cast<char*>(data_);
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(start) % kHugePageBytes;
  if (skipped != 0) munmap(start, skipped);
  munmap(start + skipped + length, spare - skipped);
  data_ = start + skipped;
  madvise(data_, length, MADV_HUGEPAGE);  // only a hint, so a refusal does not matter
}

Buffer::~Buffer() {
  if (data_ != nullptr) munmap(data_, mapped_bytes(size_));
}

#endif

}  // namespace lexdrift
