#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace lexdrift {

// An open file. Threads may read and write different parts of it at once. Failures throw.
class File {
 public:
  enum Mode : std::uint8_t { kRead, kWrite };  // kWrite creates a missing file, and empties none

  File(std::filesystem::path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  int descriptor() const { return descriptor_; }
  std::uint64_t size() const;

  // Fills `to`, which the file must be long enough for.
  void read(std::uint64_t offset, void* to, std::size_t bytes) const;
  void write(std::uint64_t offset, std::string_view bytes) const;
  // Like `write`, but starts the disk on it at once, so that `sync` has little left to wait for.
  void write_through(std::uint64_t offset, std::string_view bytes) const;
  void sync() const;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

// A whole file in shared, read-only memory.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

 private:
  void* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace lexdrift
