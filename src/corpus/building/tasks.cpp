#include "corpus/building/tasks.hpp"

#include <algorithm>

#include "corpus/input/bad_input.hpp"

namespace lexdrift::corpus {
namespace {

// Opening a file takes about as long as reading this much.
constexpr std::uint64_t kOpeningBytes = 2048;

bool is_direct(const Plan& plan, const InputFile& file) {
  try {
    return Source(file.path, plan.encoding()).direct();
  } catch (const BadInput& fault) {
    fault.throw_at(file.path, 1);
  }
}

}  // namespace

std::vector<Task> cut_tasks(const Plan& plan, std::size_t ranks) {
  const std::uint64_t piece = plan.options.piece_bytes;
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < plan.files.size(); ++i) {
    const std::uint64_t bytes = plan.files[i].bytes;
    if (bytes <= piece || plan.format.sharing == Sharing::kWholeFiles) {
      if (tasks.empty() || tasks.back().kind != Task::kFiles ||
          tasks.back().bytes + bytes > piece) {
        tasks.push_back({.kind = Task::kFiles, .file = i, .files = 0});
      }
      ++tasks.back().files;
      tasks.back().bytes += bytes + kOpeningBytes;
    } else if (plan.format.sharing != Sharing::kSplit && is_direct(plan, plan.files[i])) {
      for (std::uint64_t cell = 0; cell * piece < bytes; ++cell) {
        tasks.push_back({Task::kCell, i, 1, cell, std::min(piece, bytes - cell * piece)});
      }
    } else {
      tasks.push_back({.kind = Task::kStream, .file = i, .bytes = bytes});
    }
  }
  std::vector<std::uint64_t> loads(ranks);
  for (Task& task : tasks) {
    task.rank = static_cast<std::size_t>(std::ranges::min_element(loads) - loads.begin());
    loads[task.rank] += task.bytes;
  }
  return tasks;
}

}  // namespace lexdrift::corpus
