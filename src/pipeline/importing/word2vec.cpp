#include "pipeline/importing/word2vec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string_view>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/train/options.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr std::size_t kLongestEntryWord = 65536;  // bytes

// What both kinds of file have in common.
class Entries {
 public:
  Entries(const VectorFile& file, const VectorVisitor& visit) : file_(&file), visit_(&visit) {}

  std::span<float> vector() { return vector_; }
  bool complete() const { return read_ == promised_; }

  void read_header(const std::string& line) {
    std::istringstream fields(line);
    std::int64_t dim = 0;
    if (!(fields >> promised_ >> dim) || !(fields >> std::ws).eof() || promised_ < 1 || dim < 1) {
      throw Error(fmt::format(
          "{} does not start as a word2vec file does, with its numbers of words and dimensions; {}",
          file_->path.string(),
          file_->binary ? "if it is compressed, unpack it" : "to a GloVe file, add that line"));
    }
    if (dim > static_cast<std::int64_t>(train::kMaxDim)) {
      throw Error(fmt::format("{} has {} dimensions, and the limit is {}", file_->path.string(),
                              dim, train::kMaxDim));
    }
    vector_.resize(static_cast<std::size_t>(dim));
  }

  // With the values in `vector()`.
  void add(std::string_view word) {
    if (complete()) fail_as_extra();
    if (word.empty() || word.size() > kLongestEntryWord || word.find('\0') != std::string::npos ||
        corpus::find_invalid_utf8(word) != std::string::npos) {
      fail("does not start with a word in UTF-8");
    }
    if (!std::ranges::all_of(vector_, [](float value) { return std::isfinite(value); })) {
      fail("has a value that is not finite");
    }
    (*visit_)(corpus::nfc(word), vector_);
    ++read_;
  }

  [[noreturn]] void fail(std::string_view fault) const {
    throw Error(fmt::format("{}: entry {} {}; mend the file or, if it is {}, give --as {}",
                            file_->path.string(), read_ + 1, fault,
                            file_->binary ? "text" : "binary",
                            file_->binary ? "word2vec" : "word2vec-binary"));
  }
  [[noreturn]] void fail_as_extra() const { fail("is one more than the first line promises"); }
  [[noreturn]] void fail_as_missing() const {
    fail(fmt::format("of {} is missing or cut short", promised_));
  }

 private:
  const VectorFile* file_;
  const VectorVisitor* visit_;
  std::int64_t promised_ = 0;
  std::int64_t read_ = 0;
  std::vector<float> vector_;
};

std::string_view take_field(std::string_view& line) {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  line = {std::ranges::find_if_not(line, is_blank), line.end()};
  const auto end = std::ranges::find_if(line, is_blank);
  const std::string_view field(line.begin(), end);
  line.remove_prefix(field.size());
  return field;
}

void read_text_entry(std::string_view line, Entries& entries) {
  const std::string_view word = take_field(line);
  if (word.empty()) return;
  const auto fail = [&] {
    entries.fail(fmt::format("is not a word and {} numbers", entries.vector().size()));
  };
  for (float& value : entries.vector()) {
    // A double has room for values too small for a float.
    const auto number = parse_number<double>(take_field(line));
    if (!number) fail();
    value = static_cast<float>(number.value_or(0));
  }
  if (!take_field(line).empty()) fail();
  entries.add(word);
}

void read_text_entries(const VectorFile& file, Entries& entries) {
  corpus::LineReader reader(file.path);
  std::string line;
  const auto next = [&] {
    try {
      return reader.next(line);
    } catch (const Error& error) {
      throw Error(fmt::format("{}. For a binary file give --as word2vec-binary", error.what()));
    }
  };
  next();
  entries.read_header(line);
  while (next()) read_text_entry(line, entries);
  if (!entries.complete()) entries.fail_as_missing();
}

// Up to `end`, which is dropped, or just past the longest word.
std::string read_until(std::istream& stream, char end) {
  std::string text;
  for (char c = 0; text.size() <= kLongestEntryWord && stream.get(c) && c != end;) text += c;
  return text;
}

bool spells_numbers(std::byte byte) {
  return std::string_view("0123456789.+-eE \t\r\n").find(static_cast<char>(byte)) !=
         std::string::npos;
}

void read_binary_entries(const VectorFile& file, Entries& entries) {
  std::ifstream stream(file.path, std::ios::binary);
  if (!stream) throw_file_error("read", file.path);
  entries.read_header(read_until(stream, '\n'));
  const auto bytes = std::as_writable_bytes(entries.vector());
  bool all_text = true;  // numbers of three characters fill as many bytes as floats do
  while (!entries.complete()) {
    const std::string word = read_until(stream, ' ');
    stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (!stream) entries.fail_as_missing();
    all_text = all_text && std::ranges::all_of(bytes, spells_numbers);
    entries.add(word);
    if (stream.peek() == '\n') stream.get();  // word2vec.c writes it, and gensim does not
  }
  if (!(stream >> std::ws).eof()) entries.fail_as_extra();
  if (all_text) throw Error(fmt::format("{} is text; give --as word2vec", file.path.string()));
}

}  // namespace

void read_word2vec(const VectorFile& file, const VectorVisitor& visit) {
  if (!std::filesystem::is_regular_file(file.path)) {
    throw Error(fmt::format("{} is not a file; give each slice as NAME=FILE", file.path.string()));
  }
  Entries entries(file, visit);
  file.binary ? read_binary_entries(file, entries) : read_text_entries(file, entries);
}

}  // namespace lexdrift::pipeline
