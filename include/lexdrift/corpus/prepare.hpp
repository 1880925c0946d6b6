#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "lexdrift/base/log.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

// Who shares the reading. The cache's bytes do not depend on it.
struct Team {
  const comm::Communicator& ranks;
  std::size_t threads;
  Log& log;
};

// Reads the input into a cache at `folder`, unless one is there. The folder appears only when it
// is whole. Collective.
void build_cache(const Options& options, const std::filesystem::path& folder, const Team& team);

// Adds the slices in `files` to a finished cache, unless these files were added before. The
// vocabulary stays as it is, and the log names the words that this leaves out. Text that falls
// into a slice that exists is an error. Collective.
void extend_cache(const Options& options, std::span<const InputFile> files,
                  const std::filesystem::path& folder, const Team& team);

}  // namespace lexdrift::corpus
