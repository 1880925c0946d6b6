#include "corpus/input/gzip.hpp"

#include <algorithm>
#include <new>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kGzipBlockBytes = 128 << 10;
constexpr int kGzipHeader = 16;  // added to the window's bits
constexpr Bytef kFirstGzipByte = 0x1F;

}  // namespace

void throw_broken_archive(const char* reason) {
  throw BadInput(fmt::format("the file is cut short or damaged ({}); fetch or compress it again",
                             reason != nullptr ? trim(reason) : "unexpected end"));
}

Gunzip::Gunzip(const File& file) : file_(file), size_(file.size()), block_(kGzipBlockBytes, '\0') {
  if (inflateInit2(&stream_, kGzipHeader + MAX_WBITS) != Z_OK) throw std::bad_alloc();
}

bool Gunzip::has_input() {
  if (stream_.avail_in != 0) return true;
  packed_.resize(std::min<std::uint64_t>(kGzipBlockBytes, size_ - consumed_));
  file_.read(consumed_, packed_.data(), packed_.size());
  consumed_ += packed_.size();
  stream_.next_in = reinterpret_cast<Bytef*>(packed_.data());
  stream_.avail_in = static_cast<uInt>(packed_.size());
  return !packed_.empty();
}

// False at the end of the file. Zeros may come before that, as tape archives are padded.
bool Gunzip::start_stream() {
  for (; has_input() && *stream_.next_in == 0; --stream_.avail_in) ++stream_.next_in;
  if (!has_input()) return false;
  if (*stream_.next_in != kFirstGzipByte) throw_broken_archive("other bytes follow the gzip data");
  inflateReset(&stream_);
  return in_stream_ = true;
}

std::string_view Gunzip::next() {
  stream_.next_out = reinterpret_cast<Bytef*>(block_.data());
  stream_.avail_out = static_cast<uInt>(block_.size());
  while (stream_.avail_out != 0 && (in_stream_ || start_stream())) {
    has_input();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_BUF_ERROR) throw_broken_archive("truncated gzip input");
    if (status != Z_OK && status != Z_STREAM_END) throw_broken_archive("invalid gzip data");
    in_stream_ = status == Z_OK;
  }
  return {block_.data(), block_.size() - stream_.avail_out};
}

}  // namespace lexdrift::corpus
