#include "corpus/cache/manifest.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "corpus/cache/packing.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/base/open_file.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::array<char, 16> kMagic = {"lexdrift cache\n"};

struct Head {
  std::array<char, 16> magic = kMagic;
  std::uint64_t version = kCacheVersion;
  std::uint64_t checksum = 0;  // of all that follows
};

}  // namespace

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

void write_manifest(const std::filesystem::path& volume, Manifest& manifest) {
  const std::string body = pack(manifest);
  Head head{.checksum = checksum(body)};
  write_whole(volume / "manifest", pack(head) + body);
}

Manifest read_manifest(const std::filesystem::path& volume) {
  const std::filesystem::path path = volume / "manifest";
  if (!exists(path)) throw_damaged(path, "is missing");
  const MappedFile file(path);
  if (file.bytes().size() < sizeof(Head)) throw_damaged(path, "is cut short");
  const auto head = unpack<Head>(file.bytes());
  const std::string_view body = file.bytes().substr(sizeof head);
  if (head.magic != kMagic || head.checksum != checksum(body)) {
    throw_damaged(path, "fails its checksum");
  }
  if (head.version != kCacheVersion) {
    throw Error(fmt::format("{} has format version {}, which needs a newer lexdrift", path.string(),
                            head.version));
  }
  return unpack<Manifest>(body);
}

void throw_damaged(const std::filesystem::path& file, std::string_view symptom) {
  const std::filesystem::path volume = file.parent_path();
  throw Error(fmt::format(
      "the token cache is damaged: {} {}. Restore it from a copy, or {}", file.string(), symptom,
      volume.filename() == "0" && !exists(volume.parent_path() / "1")
          ? fmt::format("delete {} and run the job again", volume.parent_path().string())
          : "run the job again with another --out"));
}

}  // namespace lexdrift::corpus
