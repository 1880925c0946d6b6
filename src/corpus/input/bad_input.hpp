#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "lexdrift/base/error.hpp"

namespace lexdrift::corpus {

// Input past these limits is refused. docs/input.md states them.
inline constexpr std::size_t kMaxTokenBytes = 64 << 10;
inline constexpr std::size_t kMaxLineBytes = 16 << 20;   // vertical and CoNLL-U
inline constexpr std::size_t kMaxRecordBytes = 1 << 30;  // a JSON value or a CSV row
inline constexpr std::size_t kMaxNesting = 1000;
inline constexpr std::size_t kMaxSlices = 2000;

// A fault in a file, with its remedy. Whoever knows the file catches it and says where it is.
class BadInput : public Error {
 public:
  // Line 0 stands for the line that the reader has reached.
  explicit BadInput(const std::string& message, std::uint64_t line = 0)
      : Error(message), line_(line) {}

  std::uint64_t line_or(std::uint64_t reached) const { return line_ != 0 ? line_ : reached; }

  [[noreturn]] void throw_at(const std::filesystem::path& file, std::uint64_t line) const {
    throw Error(fmt::format("{}:{}: {}", file.string(), line, what()));
  }

 private:
  std::uint64_t line_;
};

}  // namespace lexdrift::corpus
