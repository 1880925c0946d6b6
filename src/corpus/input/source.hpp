#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace lexdrift::corpus {

struct Encoding {
  std::string name;       // empty for the default
  bool declared = false;  // whether an XML declaration may name the default
};

bool is_known_encoding(const std::string& name);

// A file's content, decompressed and converted to UTF-8. What claims to be UTF-8 already is
// passed on unchecked. Faults throw BadInput.
class Source {
 public:
  Source(const std::filesystem::path& path, const Encoding& encoding);
  ~Source();

  // Whether the content is the file's own bytes, so that any part can be read directly.
  bool direct() const;
  // How much of the file has been read.
  std::uint64_t consumed() const;

  // Appends `bytes` to the text, or fewer at the end. Returns how many.
  std::size_t append(std::string& text, std::size_t bytes);

 private:
  class Decompressor;
  class Converter;

  std::unique_ptr<Decompressor> bytes_;
  std::unique_ptr<Converter> converter_;
  std::string_view raw_;    // decompressed, and not yet converted
  std::string_view ready_;  // not yet appended
};

}  // namespace lexdrift::corpus
