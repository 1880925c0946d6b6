#include "reading.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  lexdrift::fuzz::Input input(data, size);
  const unsigned choice = input.take_byte() % 3;
  read_twice({.format = "conllu",
              .unit = choice == 0   ? "word"
                      : choice == 1 ? "lemma"
                                    : "lemma+pos"},
             input);
  return 0;
}
