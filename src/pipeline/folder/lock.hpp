#pragma once

#include <filesystem>

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::pipeline {

// Keeps other jobs out of a run's folder for as long as any rank of this job lives. The kernel
// holds it, so it ends with the processes, however they end.
class FolderLock {
 public:
  // Collective. Makes the folder. With `enabled` false it does only that.
  FolderLock(const std::filesystem::path& out, const comm::Communicator& world, bool enabled);

 private:
  struct File {
    File() = default;
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File();

    int descriptor = -1;
  };

  void take_alone(const std::filesystem::path& path);
  void join(const std::filesystem::path& path);

  File file_;
};

}  // namespace lexdrift::pipeline
