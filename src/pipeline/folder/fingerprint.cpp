#include "pipeline/folder/fingerprint.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <unordered_map>

#include "lexdrift/base/files.hpp"
#include "lexdrift/base/open_file.hpp"
#include "lexdrift/base/random.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/pipeline/together.hpp"

namespace lexdrift::pipeline {
namespace {

// A file's hash is the sum of its pieces' hashes, so stored marks depend on this size.
constexpr std::uint64_t kPieceBytes = 256 << 10;
// Pieces that one thread reads in a row.
constexpr std::uint64_t kStretchBytes = 64 * kPieceBytes;

struct Stretch {
  std::size_t file;
  Range bytes;
};

// The time of the last change of status, unlike that of modification, cannot be set back.
std::uint64_t stamp_of(const corpus::InputFile& file) {
  struct stat status {};
  if (stat(file.path.c_str(), &status) != 0) throw_file_error("read", file.path);
  return derive_seed(status.st_ino, fmt::format("{} {} {} {}", file.path.string(), status.st_size,
                                                status.st_ctim.tv_sec, status.st_ctim.tv_nsec));
}

std::uint64_t hash_of(const std::filesystem::path& path, Range bytes, std::vector<char>& piece) {
  const File file(path, File::kRead);
  std::uint64_t hash = 0;
  for (std::uint64_t at = bytes.begin; at < bytes.end; at += kPieceBytes) {
    const std::size_t size = std::min(kPieceBytes, bytes.end - at);
    file.read(at, piece.data(), size);
    hash += XXH3_64bits_withSeed(piece.data(), size, at);
  }
  return hash;
}

}  // namespace

std::vector<corpus::InputFile> files_to_mark(const corpus::Options& options) {
  std::vector<corpus::InputFile> files = corpus::list_input(options);
  // Where the table is missing, its reader says so.
  if (std::filesystem::is_regular_file(options.metadata)) {
    files.push_back({options.metadata, std::string(kMetadataMark),
                     std::filesystem::file_size(options.metadata)});
  }
  return files;
}

std::vector<InputMark> mark_files(std::span<const corpus::InputFile> files,
                                  std::span<const InputMark> known, const comm::Communicator& world,
                                  std::size_t threads) {
  std::vector<std::uint64_t> stamps;
  on_leader(world, [&] {
    for (const corpus::InputFile& file : files) stamps.push_back(stamp_of(file));
  });
  world.broadcast(stamps);

  std::unordered_map<std::uint64_t, std::uint64_t> content_by_stamp;
  for (const InputMark& mark : known) content_by_stamp[mark.stamp] = mark.content;
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (content_by_stamp.contains(stamps[i])) continue;
    for (std::uint64_t at = 0; at < files[i].bytes; at += kStretchBytes) {
      stretches.push_back({i, {at, std::min(at + kStretchBytes, files[i].bytes)}});
    }
  }

  std::vector<std::uint64_t> contents(files.size());
  together(world, [&] {
    const Range mine = share(stretches.size(), world.rank(), world.size());
    std::vector<std::vector<char>> pieces(threads, std::vector<char>(kPieceBytes));
    Threads(threads).for_each(mine.size(), [&](std::size_t item, std::size_t thread) {
      const auto& [file, bytes] = stretches[mine.begin + item];
      std::atomic_ref(contents[file]) += hash_of(files[file].path, bytes, pieces[thread]);
    });
  });
  world.sum(std::span(contents));

  std::vector<InputMark> marks;
  marks.reserve(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto found = content_by_stamp.find(stamps[i]);
    marks.push_back(
        {files[i].name, found == content_by_stamp.end() ? contents[i] : found->second, stamps[i]});
  }
  return marks;
}

std::string fingerprint(std::span<const InputMark> marks) {
  std::uint64_t hash = 0;
  for (const InputMark& mark : marks) hash += derive_seed(mark.content, mark.name);
  return fmt::format("xxh3:{:016x}", hash);
}

}  // namespace lexdrift::pipeline
