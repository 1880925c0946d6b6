// Rank 0 takes a write lock, which shows that no rank of another job is left, and turns it into a
// read lock in one step. The other ranks then take read locks too, so that a rank which outlives
// rank 0 and is still writing keeps the next job out.
#include "pipeline/folder/lock.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/log.hpp"
#include "lexdrift/pipeline/together.hpp"
#include "lexdrift/store/folder.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

// Ranks outlive a killed mpirun by about a second, and the job that follows should not fail for it.
constexpr double kSecondsToWait = 3;

// False where another job's lock is in the way.
bool try_lock(int descriptor, short type, const fs::path& path) {
  struct flock whole_file {};
  whole_file.l_type = type;
  if (fcntl(descriptor, F_OFD_SETLK, &whole_file) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw Error(fmt::format(
      "cannot lock {}: {}; put --out on a file system with locks, or give --no-lock and see to it "
      "that only one job uses the folder",
      path.string(), std::generic_category().message(errno)));
}

[[noreturn]] void throw_in_use(const fs::path& path) {
  throw Error(fmt::format("another job is using {}; wait for it to end, or choose another --out",
                          path.parent_path().string()));
}

}  // namespace

FolderLock::FolderLock(const fs::path& out, const comm::Communicator& world, bool enabled) {
  const fs::path path = store::Folder(out).lock();
  on_leader(world, [&] {
    std::error_code failure;
    fs::create_directories(out, failure);
    if (failure) {
      throw Error(fmt::format("cannot make the folder {}: {}; choose another --out", out.string(),
                              failure.message()));
    }
    if (enabled) take_alone(path);
  });
  together(world, [&] {
    if (enabled && !world.leads()) join(path);
  });
}

void FolderLock::take_alone(const fs::path& path) {
  const int descriptor = file_.emplace(path, File::kWrite).descriptor();
  for (const Stopwatch waited; !try_lock(descriptor, F_WRLCK, path);) {
    if (waited.seconds() > kSecondsToWait) throw_in_use(path);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  try_lock(descriptor, F_RDLCK, path);
}

void FolderLock::join(const fs::path& path) {
  if (!fs::exists(path)) {
    throw Error(fmt::format("not every rank can open {}; put --out on a disk that all hosts share",
                            path.string()));
  }
  if (!try_lock(file_.emplace(path, File::kRead).descriptor(), F_RDLCK, path)) throw_in_use(path);
}

}  // namespace lexdrift::pipeline
