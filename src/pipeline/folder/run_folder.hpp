#pragma once

#include <filesystem>

#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/pipeline/record.hpp"
#include "lexdrift/store/folder.hpp"
#include "pipeline/folder/lock.hpp"

namespace lexdrift::pipeline {

// A run's folder, locked for this job, with the record of what its files were made from.
// Every call but the getters is collective, and leaves all ranks with the same record.
class RunFolder {
 public:
  // Refuses a folder that has no record but holds files which a run would replace.
  explicit RunFolder(const std::filesystem::path& out, const comm::Communicator& world = {},
                     bool lock = true);

  const store::Folder& folder() const { return folder_; }
  // Without settings and inputs where the run is new.
  const Record& record() const { return record_; }

  // Whether `discard(level)` would take a model or a checkpoint, which may have cost days.
  bool would_lose_training(Affects level) const;
  bool has(const std::filesystem::path& path) const;

  // Deletes what a change at `level` puts out of date. Do so before the record changes: then a
  // kill at any moment leaves only files that the stored record describes.
  void discard(Affects level);
  void update(std::vector<Setting> settings, std::vector<InputMark> inputs);
  void set_vocabulary(std::uint64_t hash);

  // Makes this a run of imported vectors, and empties it. An Error if that would lose a model.
  void begin_import(bool overwrite = false);

 private:
  void write_record();

  comm::Communicator world_;
  FolderLock lock_;
  store::Folder folder_;
  Record record_;
};

}  // namespace lexdrift::pipeline
