#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <vector>

#include "lexdrift/base/log.hpp"
#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

// Who shares the reading. The cache's bytes do not depend on it.
struct Team {
  using Work = std::function<void()>;

  const comm::Communicator& ranks;
  std::size_t threads;
  Log& log;
  // Runs each rank's own work, and waits for all. If it fails on one rank, it throws on all.
  std::function<void(const Work&)> together = [](const Work& work) { work(); };
};

// Reads the input into a cache at `folder`, unless one is there. The folder appears only when it
// is whole. Collective.
void build_cache(const Options& options, const std::filesystem::path& folder, const Team& team);

struct CountedSlice {
  Slice slice;
  std::span<const std::uint64_t> counts;  // by word
};
using SliceCheck = std::function<void(const std::vector<CountedSlice>&)>;

// Adds the slices in `files` to a finished cache, unless these files were added before. The
// vocabulary stays as it is, and the log names the words that this leaves out. Nothing is added if
// text falls into a slice that exists, or if `check` throws for the new slices. Collective.
void extend_cache(const Options& options, std::span<const InputFile> files,
                  const std::filesystem::path& folder, const Team& team, const SliceCheck& check);

}  // namespace lexdrift::corpus
