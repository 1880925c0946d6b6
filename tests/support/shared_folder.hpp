#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>
#include <utility>

#include "lexdrift/base/files.hpp"
#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::testing {

// An empty temporary folder, the same on all the ranks, that is removed at the end.
class SharedFolder {
 public:
  explicit SharedFolder(comm::Communicator ranks = {}) : ranks_(std::move(ranks)) {
    std::string name = std::filesystem::temp_directory_path() / "lexdrift test XXXXXX";
    if (ranks_.leads() && mkdtemp(name.data()) == nullptr) throw_file_error("create", name);
    ranks_.broadcast(name);
    path_ = name;
  }
  SharedFolder(const SharedFolder&) = delete;
  SharedFolder& operator=(const SharedFolder&) = delete;
  ~SharedFolder() {
    ranks_.barrier();
    std::error_code ignored;
    if (ranks_.leads()) std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  comm::Communicator ranks_;
  std::filesystem::path path_;
};

}  // namespace lexdrift::testing
