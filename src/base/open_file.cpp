#include "lexdrift/base/open_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"

namespace lexdrift {

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)),
      descriptor_(
          open(path_.c_str(), (mode == kRead ? O_RDONLY : O_RDWR | O_CREAT) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) throw_file_error(mode == kRead ? "read" : "write", path_);
}

File::~File() { close(descriptor_); }

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) throw_file_error("read", path_);
  return static_cast<std::uint64_t>(status.st_size);
}

void File::read(std::uint64_t offset, void* to, std::size_t bytes) const {
  for (std::size_t done = 0; done < bytes;) {
    const ssize_t got = pread(descriptor_, static_cast<char*>(to) + done, bytes - done,
                              static_cast<off_t>(offset + done));
    if (got == 0) throw Error(fmt::format("{} shrank while it was being read", path_.string()));
    if (got < 0 && errno != EINTR) throw_file_error("read", path_);
    if (got > 0) done += static_cast<std::size_t>(got);
  }
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t put = pwrite(descriptor_, bytes.data() + done, bytes.size() - done,
                               static_cast<off_t>(offset + done));
    if (put < 0 && errno != EINTR) throw_file_error("write", path_);
    if (put > 0) done += static_cast<std::size_t>(put);
  }
}

void File::write_through(std::uint64_t offset, std::string_view bytes) const {
  if (bytes.empty()) return;
  write(offset, bytes);
  // Only a hint: `sync` reports what went wrong.
  sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(bytes.size()),
                  SYNC_FILE_RANGE_WRITE);
}

void File::sync() const {
  if (fsync(descriptor_) != 0) throw_file_error("write", path_);
}

MappedFile::MappedFile(const std::filesystem::path& path) {
  const File file(path, File::kRead);
  size_ = file.size();
  if (size_ == 0) return;
  data_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (data_ == MAP_FAILED) throw_file_error("read", path);
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(data_, size_);
}

}  // namespace lexdrift
