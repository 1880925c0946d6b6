#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// What other modules need of Unicode and of text files. All strings are UTF-8.

namespace lexdrift::corpus {

// Between a lemma and its part of speech.
inline constexpr char kPosSeparator = '_';

std::string nfc(std::string_view text);
// For comparing whatever the letter case; in NFC too.
std::string fold_case(std::string_view text);
std::u32string code_points(std::string_view text);

// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);

// Someone's text for a message: on one line, shortened, and with no control characters.
std::string abridge(std::string_view text, std::size_t bytes = 60);

// A regular expression in ICU's dialect, for one thread. Its errors name `option`.
class Regex {
 public:
  Regex(const std::string& expression, std::string_view option);
  ~Regex();

  bool found_in(std::string_view text);
  // The first group that matched, or the whole match if there is no group; empty if none did.
  std::string extract(std::string_view text);

 private:
  struct Matcher;
  std::unique_ptr<Matcher> matcher_;
  std::string option_;
};

// The name without an extension such as ".gz".
std::string_view without_compression(std::string_view name);

// A text file of any size, compressed or not, with any byte order mark and line ends. Bytes that
// are not text are an Error that names the line.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path);
  ~LineReader();

  // False at the end.
  bool next(std::string& line);
  // Of the line last read, from 1.
  std::uint64_t number() const { return number_; }

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::uint64_t number_ = 0;
};

}  // namespace lexdrift::corpus
