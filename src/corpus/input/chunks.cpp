#include "corpus/input/chunks.hpp"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/key_table.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kByteOrderMark = "\uFEFF";

// A cut is nearly always found in so much of a cell, and then the rest need not be read.
constexpr std::size_t kGlanceBytes = 2 * kMaxTokenBytes;

// Shortens the text in place. At each `needle`, `replace(rest, out)` returns how many bytes of the
// rest it stands for, and may write fewer.
template <class Replace>
void rewrite(std::string& text, std::string_view needle, Replace replace) {
  std::string_view rest = text;
  char* out = text.data();
  while (true) {
    const std::size_t kept = std::min(rest.find(needle), rest.size());
    if (out != rest.data()) std::memmove(out, rest.data(), kept);
    out += kept;
    rest.remove_prefix(kept);
    if (rest.empty()) break;
    rest.remove_prefix(replace(rest, out));
  }
  text.resize(static_cast<std::size_t>(out - text.data()));
}

// `load(bytes)` gives up to so many bytes from the start of the cell.
template <class Load>
std::size_t find_cut(const Cutting& cutting, std::size_t cell_bytes, Load load) {
  const std::size_t cut = cutting.find(load(std::min(cell_bytes, kGlanceBytes)));
  return cut != kNone || cell_bytes <= kGlanceBytes ? cut : cutting.find(load(cell_bytes));
}

}  // namespace

void Chunk::tidy() {
  rewrite(bytes, kByteOrderMark, [](std::string_view, char*&) { return kByteOrderMark.size(); });
  rewrite(bytes, "\r", [](std::string_view rest, char*& out) -> std::size_t {
    // Windows programs that convert a line end twice write "\r\r\n".
    if (!rest.starts_with("\r\n") && !rest.starts_with("\r\r\n")) *out++ = '\n';
    return 1;
  });
}

std::optional<std::size_t> Chunk::find_fault() const {
  if (const std::size_t zero = bytes.find('\0'); zero != kNone) return zero;
  if (simdjson::validate_utf8(bytes.data(), bytes.size())) return std::nullopt;
  return find_invalid_utf8(bytes);
}

std::uint64_t Chunk::line_of(std::size_t offset) const {
  return first_line + count_lines(std::string_view(bytes).substr(0, offset));
}

void Chunk::validate() const {
  const std::optional<std::size_t> at = find_fault();
  if (!at) return;
  if (bytes[*at] == '\0') {
    throw BadInput(
        "these bytes are binary, not text. Leave the file out with --include, unpack it if it is a "
        "zip or tar archive, or give --encoding UTF-16LE if it is UTF-16 without a byte order mark",
        line_of(*at));
  }
  throw BadInput(fmt::format("byte 0x{:02X} is not valid UTF-8; name the file's encoding, as in "
                             "--encoding windows-1252, or leave the file out with --include",
                             static_cast<unsigned char>(bytes[*at])),
                 line_of(*at));
}

std::string_view Chunk::padded() {
  bytes.append(kPadding, ' ');
  return {bytes.data(), bytes.size() - kPadding};
}

std::uint64_t count_lines(std::string_view text) {
  // Sums of one byte vectorise far better than the wide ones of std::count.
  constexpr std::size_t kStep = 192;
  std::uint64_t lines = 0;
  for (; text.size() >= kStep; text.remove_prefix(kStep)) {
    std::uint8_t few = 0;
    for (std::size_t i = 0; i < kStep; ++i) few += text[i] == '\n' ? 1 : 0;
    lines += few;
  }
  return lines + static_cast<std::uint64_t>(std::ranges::count(text, '\n'));
}

std::size_t cut_anywhere(std::string_view cell) {
  for (std::size_t at = 1; at < cell.size(); ++at) {
    if (starts_character(cell[at]) && cell[at - 1] != '\r') return at;
  }
  return kNone;
}

std::size_t next_line(std::string_view cell, std::size_t from) {
  const auto* end =
      std::find_if(cell.begin() + from, cell.end(), [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view rest(end, cell.end());
  const auto at = static_cast<std::size_t>(end - cell.begin());
  if (rest.starts_with('\n')) return at + 1;
  if (rest.starts_with("\r\n")) return at + 2;
  if (rest.starts_with("\r\r\n")) return at + 3;
  return rest.size() < 3 ? kNone : at + 1;
}

ChunkStream::ChunkStream(const std::filesystem::path& path, const Encoding& encoding,
                         const Cutting& cutting, std::size_t cell_bytes)
    : source_(path, encoding), cutting_(cutting), cell_bytes_(cell_bytes) {}

bool ChunkStream::next(Chunk& chunk) {
  if (ended_) return false;
  chunk.first_line = line_;
  chunk.starts_file = !started_;
  chunk.bytes = rest_;
  try {
    fill(chunk);
  } catch (const BadInput& fault) {
    ended_ = true;
    throw BadInput(fault.what(), fault.line_or(line_ + count_lines(chunk.bytes)));
  }
  chunk.ends_file = ended_;
  chunk.tidy();
  if (!ended_) line_ += count_lines(chunk.bytes);
  return true;
}

void ChunkStream::fill(Chunk& chunk) {
  std::string& bytes = chunk.bytes;
  if (!started_) source_.append(bytes, cell_bytes_);
  started_ = true;
  while (true) {
    const std::size_t start = bytes.size();
    const std::size_t cut = find_cut(cutting_, cell_bytes_, [&](std::size_t size) {
      source_.append(bytes, start + size - bytes.size());
      return std::string_view(bytes).substr(start);
    });
    if (cut != kNone) {
      rest_ = std::string_view(bytes).substr(start + cut);
      source_.append(rest_, start + cell_bytes_ - bytes.size());
      bytes.resize(start + cut);
      return;
    }
    ended_ = bytes.size() == start;
    if (ended_) return;
    if (bytes.size() > cutting_.limit + 2 * cell_bytes_) {
      throw BadInput(std::string(cutting_.refusal), line_ + count_lines(rest_));
    }
  }
}

void read_chunk(const File& file, const Cutting& cutting, std::size_t cell_bytes,
                std::uint64_t cell, Chunk& chunk) {
  const std::uint64_t size = file.size();
  std::string glance;
  const auto cut_in = [&](std::uint64_t start) -> std::optional<std::uint64_t> {
    if (start == 0 || start >= size) return std::min(start, size);
    const std::size_t cut = find_cut(cutting, cell_bytes, [&](std::size_t bytes) {
      glance.resize(std::min<std::uint64_t>(bytes, size - start));
      file.read(start, glance.data(), glance.size());
      return std::string_view(glance);
    });
    return cut == kNone ? std::nullopt : std::optional(start + cut);
  };
  const std::optional<std::uint64_t> begin = cut_in(cell * cell_bytes);
  std::optional<std::uint64_t> end = begin ? std::nullopt : std::optional<std::uint64_t>(0);
  for (std::uint64_t next = cell + 1; !end; ++next) {
    if ((next - cell) * cell_bytes > cutting.limit + 2 * cell_bytes) {
      chunk.bytes.resize(cell_bytes);
      file.read(*begin, chunk.bytes.data(), cell_bytes);
      throw BadInput(std::string(cutting.refusal), chunk.first_line + count_lines(chunk.bytes));
    }
    end = cut_in(next * cell_bytes);
  }
  chunk.starts_file = cell == 0;
  chunk.ends_file = *end == size;
  chunk.bytes.resize(*end - begin.value_or(0));
  file.read(begin.value_or(0), chunk.bytes.data(), chunk.bytes.size());
  chunk.tidy();
}

}  // namespace lexdrift::corpus
