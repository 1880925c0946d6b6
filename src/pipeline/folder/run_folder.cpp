#include "pipeline/folder/run_folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <utility>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/pipeline/together.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> training_outdated_by(Affects level, const store::Folder& folder) {
  std::vector<fs::path> files;
  for (const fs::path& place : {folder.checkpoints(), folder.samples(), folder.models()}) {
    if (level > Affects::kSlices || !fs::is_directory(place)) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(place)) {
      const fs::path& file = entry.path();
      const bool stays =
          level == Affects::kSlices && file.filename() == folder.base_model().filename();
      if (!stays && file.extension() != partial_name({})) files.push_back(file);
    }
  }
  return files;
}

// Each stands before what it was made from.
std::vector<fs::path> outdated_by(Affects level, const store::Folder& folder) {
  std::vector<fs::path> paths{folder.results(), folder.map()};
  if (level <= Affects::kMeasures) paths.push_back(folder.measures());
  if (level == Affects::kSlices) {
    std::ranges::copy(training_outdated_by(level, folder), std::back_inserter(paths));
  }
  if (level <= Affects::kModels) {
    paths.insert(paths.end(), {folder.checkpoints(), folder.samples(), folder.models()});
  }
  if (level <= Affects::kText) paths.insert(paths.end(), {folder.imported(), folder.cache()});
  return paths;
}

// A folder loses its name first, so that half of one is never taken for the whole.
void remove_at_once(const fs::path& path) {
  fs::remove_all(partial_name(path));
  if (!fs::exists(path)) return;
  fs::rename(path, partial_name(path));
  fs::remove_all(partial_name(path));
}

Record new_record(const store::Folder& folder) {
  for (const fs::path& path : outdated_by(Affects::kText, folder)) {
    if (!fs::exists(path)) continue;
    throw Error(
        fmt::format("{} is in the way, and there is no {} to say what it is; move it, or "
                    "choose another --out",
                    path.string(), folder.record().filename().string()));
  }
  return {.run_id = fmt::format("{:08x}", std::random_device()())};
}

}  // namespace

RunFolder::RunFolder(const fs::path& out, const comm::Communicator& world, bool lock)
    : world_(world), lock_(out, world, lock), folder_(out) {
  std::string text;
  on_leader(world_, [&] {
    const std::optional<Record> stored = read_record(out);
    text = to_text(stored ? *stored : new_record(folder_));
  });
  world_.broadcast(text);
  record_ = parse_record(text, folder_.record());
  folder_ = store::Folder(out, record_.run_id);
}

bool RunFolder::would_lose_training(Affects level) const {
  return world_.any(world_.leads() && !training_outdated_by(level, folder_).empty());
}

bool RunFolder::has(const fs::path& path) const {
  return world_.any(world_.leads() && fs::exists(path));
}

void RunFolder::discard(Affects level) {
  on_leader(world_, [&] {
    for (const fs::path& path : outdated_by(level, folder_)) remove_at_once(path);
    sync_to_disk(folder_.root());
  });
  if (level == Affects::kText) record_.imported = false;
}

void RunFolder::update(std::vector<Setting> settings, std::vector<InputMark> inputs) {
  const std::string before = to_text(record_);
  std::erase_if(settings, [](const Setting& each) { return each.affects == Affects::kThisJob; });
  record_.settings = std::move(settings);
  record_.inputs = std::move(inputs);
  if (to_text(record_) != before) write_record();
}

void RunFolder::set_vocabulary(std::uint64_t hash) {
  record_.vocabulary = hash;
  write_record();
}

void RunFolder::begin_import(bool overwrite) {
  // An import that did not get as far as its last file is worth nothing.
  const bool valuable =
      record_.imported ? has(folder_.imported()) : would_lose_training(Affects::kText);
  if (valuable && !overwrite) {
    throw Error(fmt::format("{} holds a run already; choose another --out, or give --overwrite",
                            folder_.root().string()));
  }
  discard(Affects::kText);
  record_ = {.run_id = record_.run_id, .imported = true};
  write_record();
}

void RunFolder::write_record() {
  on_leader(world_, [&] { write_whole(folder_.record(), to_text(record_)); });
}

}  // namespace lexdrift::pipeline
