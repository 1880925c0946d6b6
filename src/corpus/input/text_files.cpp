// Text files other than the corpus: tables, configs, word lists.

#include <algorithm>
#include <optional>

#include "corpus/input/bad_input.hpp"
#include "corpus/input/chunks.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kCellBytes = 1 << 20;
constexpr Cutting kCutLines = {[](std::string_view cell) { return next_line(cell); },
                               kMaxRecordBytes, "the line is longer than the limit of 1 GiB"};

class TextFile {
 public:
  explicit TextFile(std::filesystem::path path) : path_(std::move(path)) {}

  // Whole lines, which last until the next call; none at the end.
  std::optional<std::string_view> next() {
    try {
      if (!stream_) stream_.emplace(path_, Encoding(), kCutLines, kCellBytes);
      if (!stream_->next(chunk_)) return std::nullopt;
      if (const std::optional<std::size_t> at = chunk_.find_fault()) {
        throw BadInput("these bytes are not UTF-8 text; save the file as UTF-8",
                       chunk_.line_of(*at));
      }
      return chunk_.bytes;
    } catch (const BadInput& fault) {
      fault.throw_at(path_, fault.line_or(1));
    }
  }

 private:
  std::filesystem::path path_;
  std::optional<ChunkStream> stream_;
  Chunk chunk_;
};

}  // namespace

std::string read_text_file(const std::filesystem::path& path) {
  TextFile file(path);
  std::string text;
  while (const auto lines = file.next()) {
    if (text.append(*lines).size() <= kMaxRecordBytes) continue;
    throw Error(fmt::format("{} is larger than the limit of 1 GiB", path.string()));
  }
  return text;
}

struct LineReader::State : TextFile {
  using TextFile::TextFile;
  std::string_view rest;
};

LineReader::LineReader(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {}

LineReader::~LineReader() = default;

bool LineReader::next(std::string& line) {
  std::string_view& rest = state_->rest;
  while (rest.empty()) {
    const auto lines = state_->next();
    if (!lines) return false;
    rest = *lines;
  }
  line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  ++number_;
  return true;
}

}  // namespace lexdrift::corpus
