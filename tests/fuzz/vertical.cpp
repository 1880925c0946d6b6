#include "reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lexdrift::fuzz::Input input(data, size);
  const unsigned choice = input.take_byte();
  lexdrift::corpus::Options options{.format = "vertical"};
  if ((choice & 1) != 0) options.columns = {"word", "pos", "lemma"};
  if ((choice & 3) == 3) options.unit = "lemma+pos";
  if ((choice & 4) != 0) options.document_element = "p";
  read_twice(options, input);
  return 0;
}
