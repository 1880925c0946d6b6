#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "lexdrift/corpus/options.hpp"

namespace lexdrift::fuzz {

// The fuzzer's bytes, of which the first few choose the options.
class Input {
 public:
  Input(const std::uint8_t* data, std::size_t size)
      : rest_(reinterpret_cast<const char*>(data), size) {}

  unsigned take_byte() {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(rest_[0]);
    rest_.remove_prefix(1);
    return byte;
  }
  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

// Takes a byte for the slicing options, and reads the rest as a file, whole and in small pieces.
// Either may be refused, but if both are read they must agree, or the process aborts.
void read_twice(corpus::Options options, Input input);

}  // namespace lexdrift::fuzz
