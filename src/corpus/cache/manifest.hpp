#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/cache/layout.hpp"

namespace lexdrift::corpus {

struct StoredSlice {
  std::string name;
  std::uint64_t tokens = 0;
  std::uint64_t documents = 0;
  std::uint64_t first_block = 0;  // its place in kOrder
  std::uint64_t blocks = 0;

  template <class Archive>
  void fields(Archive& archive) {
    archive(name, tokens, documents, first_block, blocks);
  }
};

// What a volume holds.
struct Manifest {
  struct Seal {
    std::uint64_t bytes = 0;
    std::uint64_t checksum = 0;
  };

  std::array<Seal, kTables> seals{};
  std::vector<StoredSlice> slices;
  std::vector<std::string> order;  // the slices of this volume and of those before it
  bool ordered = false;
  std::uint64_t tokens = 0;
  std::uint64_t documents = 0;
  std::uint64_t signature = 0;  // of the names of its input files
  std::string format;
  std::string unit;
  bool lowercase = false;

  template <class Archive>
  void fields(Archive& archive) {
    archive(seals, slices, order, ordered, tokens, documents, signature, format, unit, lowercase);
  }
};

void write_manifest(const std::filesystem::path& volume, Manifest& manifest);
Manifest read_manifest(const std::filesystem::path& volume);

[[noreturn]] void throw_damaged(const std::filesystem::path& file, std::string_view symptom);

}  // namespace lexdrift::corpus
