#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "lexdrift/base/open_file.hpp"

namespace lexdrift::corpus {

// Throws BadInput. The reason may be null.
[[noreturn]] void throw_broken_archive(const char* reason);

// The content of one or more gzip streams. libarchive does not compare their checksums, and gzread
// passes over whatever follows them, so with either a damaged file could pass as other text.
class Gunzip {
 public:
  explicit Gunzip(const File& file);  // reads it from the start
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  // Empty at the end.
  std::string_view next();
  std::uint64_t consumed() const { return consumed_; }

 private:
  bool has_input();
  bool start_stream();

  const File& file_;
  std::uint64_t size_;
  std::uint64_t consumed_ = 0;
  z_stream stream_{};
  std::string packed_;
  std::string block_;
  bool in_stream_ = true;
};

}  // namespace lexdrift::corpus
