#include "lexdrift/base/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/open_file.hpp"

namespace lexdrift {

namespace fs = std::filesystem;

fs::path partial_name(const fs::path& path) { return fs::path(path) += ".partial"; }

void sync_to_disk(const fs::path& path) {
  const File file(path, File::kRead);
  // EINVAL is the answer of file systems that cannot flush a folder.
  if (fsync(file.descriptor()) != 0 && errno != EINVAL) throw_file_error("write", path);
}

void publish(const fs::path& path) {
  const fs::path partial = partial_name(path);
  sync_to_disk(partial);
  if (std::rename(partial.c_str(), path.c_str()) != 0) throw_file_error("write", path);
  sync_to_disk(fs::absolute(path).parent_path());
}

void write_whole(const fs::path& path, std::string_view content) {
  std::ofstream file(partial_name(path), std::ios::binary);
  file << content;
  file.close();
  if (!file) throw_file_error("write", path);
  publish(path);
}

void throw_file_error(std::string_view action, const fs::path& path) {
  const int code = errno;
  const bool full = code == ENOSPC || code == EDQUOT;
  throw Error(fmt::format("cannot {} {}: {}{}", action, path.string(),
                          std::generic_category().message(code),
                          full ? "; make room on the disk of --out and run the same command" : ""));
}

}  // namespace lexdrift
