// Our code around the parsers of libraries: TEI, JSON, tables, and running text.

#include <array>

#include "reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::array kFormats = {"tei", "jsonl", "csv", "tsv", "text", "tokens"};
  lexdrift::fuzz::Input input(data, size);
  const char* format = kFormats[input.take_byte() % kFormats.size()];
  read_twice({.format = format}, input);
  return 0;
}
