#pragma once

#include <filesystem>
#include <optional>

#include "lexdrift/base/open_file.hpp"
#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::pipeline {

// Keeps other jobs out of a run's folder for as long as any rank of this job lives. The kernel
// holds it, so it ends with the processes, however they end.
class FolderLock {
 public:
  // Collective. Makes the folder. With `enabled` false it does only that.
  FolderLock(const std::filesystem::path& out, const comm::Communicator& world, bool enabled);

 private:
  void take_alone(const std::filesystem::path& path);
  void join(const std::filesystem::path& path);

  std::optional<File> file_;
};

}  // namespace lexdrift::pipeline
