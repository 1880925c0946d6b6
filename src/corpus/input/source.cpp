#include "corpus/input/source.hpp"

#include <archive.h>
#include <unicode/ucnv.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "corpus/input/bad_input.hpp"
#include "corpus/input/gzip.hpp"
#include "corpus/text/icu.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/open_file.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kBlockBytes = 64 << 10;

// The encoding in <?xml ... encoding="NAME"?>, if the text starts so and names one that fits.
std::string declared_encoding(std::string_view text) {
  text = text.substr(0, 200);
  if (!text.starts_with("<?xml")) return {};
  text = text.substr(0, text.find('>'));
  const std::size_t open = text.find_first_of("\"'", text.find("encoding"));
  const std::size_t close = text.find_first_of("\"'", open + 1);
  if (open == std::string_view::npos || close == std::string_view::npos) return {};
  const std::string name(text.substr(open + 1, close - open - 1));
  // ICU passes over other characters, and takes a name with slashes for a file of its own.
  const auto in_name = [](unsigned char c) { return isalnum(c) != 0 || c == '-' || c == '_'; };
  if (!std::ranges::all_of(name, in_name)) return {};
  // A declaration that can be read byte by byte is not in UTF-16, whatever it says.
  return fold_name(name).starts_with("utf") ? "" : name;
}

}  // namespace

class Source::Decompressor {
 public:
  explicit Decompressor(const std::filesystem::path& path) : file_(path, File::kRead) {
    archive* reader = archive_.get();
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
    if (archive_read_open_fd(reader, file_.descriptor(), kBlockBytes) != ARCHIVE_OK) fail();
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(reader, &entry);
    if (status < ARCHIVE_OK) fail();
    ended_ = status == ARCHIVE_EOF;
    if (archive_filter_code(reader, 0) == ARCHIVE_FILTER_GZIP) gzip_.emplace(file_);
  }

  bool compressed() const { return archive_filter_code(archive_.get(), 0) != ARCHIVE_FILTER_NONE; }
  std::uint64_t consumed() const {
    if (gzip_) return gzip_->consumed();
    return static_cast<std::uint64_t>(lseek(file_.descriptor(), 0, SEEK_CUR));
  }

  // Empty at the end.
  std::string_view next() {
    if (gzip_) return gzip_->next();
    const void* data = nullptr;
    std::size_t size = 0;
    while (!ended_ && size == 0) {
      la_int64_t offset = 0;
      const int status = archive_read_data_block(archive_.get(), &data, &size, &offset);
      if (status < ARCHIVE_OK) fail();
      ended_ = status == ARCHIVE_EOF;
    }
    // libarchive ends a bzip2 file, without a word, where the next stream's header is damaged.
    if (ended_ && archive_filter_code(archive_.get(), 0) == ARCHIVE_FILTER_BZIP2 &&
        std::cmp_less(archive_filter_bytes(archive_.get(), -1), file_.size())) {
      throw_broken_archive("other bytes follow the bzip2 data");
    }
    return {static_cast<const char*>(data), size};
  }

 private:
  [[noreturn]] void fail() const { throw_broken_archive(archive_error_string(archive_.get())); }

  File file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  std::optional<Gunzip> gzip_;
  bool ended_ = false;
};

class Source::Converter {
 public:
  explicit Converter(std::string name) : name_(std::move(name)) {
    IcuStatus status;
    from_.adoptInstead(ucnv_open(name_.c_str(), status.pointer()));
    if (status.failed()) {
      throw BadInput(fmt::format("unknown encoding \"{}\"; name the right one with --encoding",
                                 abridge(name_)));
    }
    to_.adoptInstead(ucnv_open("UTF-8", status.pointer()));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        status.pointer());
    status.check();
    may_be_utf8_ = ucnv_getMaxCharSize(from_.getAlias()) == 1;
  }

  // An encoding of single bytes accepts nearly anything, so in a corpus of old and new files the
  // new ones would turn into other words. The first block that is not ASCII tells.
  void refuse_utf8(std::string_view block) {
    constexpr std::size_t kLongestCutCharacter = 3;
    if (!may_be_utf8_) return;
    block = {std::ranges::find_if(block, [](unsigned char c) { return c >= 0x80; }), block.end()};
    if (block.empty()) return;
    may_be_utf8_ = false;
    const std::size_t valid = std::min(find_invalid_utf8(block), block.size());
    if (valid == 0 || block.size() - valid > kLongestCutCharacter) return;
    throw BadInput(fmt::format("the file is in UTF-8, and reading it as {} would garble its "
                               "letters. Give --encoding UTF-8, after converting any files that "
                               "are in other encodings, as with iconv",
                               name_),
                   1);
  }

  // Converts the start of `raw` and removes it from there; empty `raw` is the end of the file.
  // The text before a fault is handed over first, so that the fault's line can be counted.
  std::string_view convert(std::string_view& raw) {
    if (failed_) {
      throw BadInput(fmt::format(
          "these bytes are not valid {}; name the file's encoding with --encoding", name_));
    }
    const char* in = raw.empty() ? "" : raw.data();
    const char* in_end = in + raw.size();
    char* out = block_.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &out, block_.data() + block_.size(), &in,
                   in_end, pivot_.data(), &pivot_in_, &pivot_out_, pivot_.data() + pivot_.size(), 0,
                   raw.empty() ? 1 : 0, &status);
    failed_ = U_FAILURE(status) != 0 && status != U_BUFFER_OVERFLOW_ERROR;
    raw = {in, in_end};
    return {block_.data(), out};
  }

  bool failed() const { return failed_; }

 private:
  std::string name_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_in_ = pivot_.data();
  UChar* pivot_out_ = pivot_.data();
  std::array<char, 8192> block_{};
  bool may_be_utf8_ = false;
  bool failed_ = false;
};

bool is_known_encoding(const std::string& name) {
  IcuStatus status;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), status.pointer()));
  return !status.failed();
}

std::string_view without_compression(std::string_view name) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  for (const std::string_view known : {".gz", ".bz2", ".xz", ".zst", ".zstd"}) {
    if (equal_ignoring_ascii_case(name.substr(dot), known)) return name.substr(0, dot);
  }
  return name;
}

Source::Source(const std::filesystem::path& path, const Encoding& encoding)
    : bytes_(std::make_unique<Decompressor>(path)), raw_(bytes_->next()) {
  // A failed download leaves an empty file, or a server's error page.
  if (!bytes_->compressed() && without_compression(path.native()) != path.native()) {
    throw BadInput(
        "the file is not compressed, though its name says so. Fetch it again if it is cut short or "
        "damaged, and rename it if it is unpacked already");
  }
  if (raw_.empty()) return;
  IcuStatus status;
  const auto start = static_cast<std::int32_t>(std::min<std::size_t>(raw_.size(), 4));
  const char* mark = ucnv_detectUnicodeSignature(raw_.data(), start, nullptr, status.pointer());
  // The signature of UTF-7 is plain ASCII, with which any text might start.
  const bool marked = mark != nullptr && static_cast<unsigned char>(raw_[0]) != '+';
  std::string name = marked ? mark : encoding.name;
  if (name.empty() && encoding.declared) name = declared_encoding(raw_);
  if (!name.empty() && ucnv_compareNames(name.c_str(), "UTF-8") != 0) {
    converter_ = std::make_unique<Converter>(name);
    converter_->refuse_utf8(raw_);
  }
}

Source::~Source() = default;

bool Source::direct() const { return !converter_ && !bytes_->compressed(); }
std::uint64_t Source::consumed() const { return bytes_->consumed(); }

std::size_t Source::append(std::string& text, std::size_t bytes) {
  std::size_t done = 0;
  while (done < bytes) {
    if (ready_.empty()) {
      if (raw_.empty()) {
        raw_ = bytes_->next();
        if (converter_) converter_->refuse_utf8(raw_);
      }
      const bool ended = raw_.empty();
      ready_ = converter_ ? converter_->convert(raw_) : std::exchange(raw_, {});
      if (ended && ready_.empty() && !(converter_ && converter_->failed())) break;
    }
    const std::string_view part = ready_.substr(0, bytes - done);
    text += part;
    ready_.remove_prefix(part.size());
    done += part.size();
  }
  return done;
}

}  // namespace lexdrift::corpus
