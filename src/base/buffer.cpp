#include "lexdrift/base/buffer.hpp"

#include <fmt/core.h>
#include <sys/mman.h>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/log.hpp"

namespace lexdrift {

Buffer::Buffer(std::size_t bytes) : size_(bytes) {
  if (bytes == 0) return;
  data_ = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
               -1, 0);
  if (data_ == MAP_FAILED) {
    throw Error(fmt::format("out of memory for another {}; raise --min-count or lower --dim",
                            format_bytes(static_cast<double>(bytes))));
  }
  madvise(data_, bytes, MADV_HUGEPAGE);  // only a hint, so a refusal does not matter
}

Buffer::~Buffer() {
  if (data_ != nullptr) munmap(data_, size_);
}

}  // namespace lexdrift
