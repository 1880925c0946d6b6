#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace lexdrift::store {

// Names every path in a run's folder. It touches no file; writers create the folders they need.
class Folder {
 public:
  // `run_id` is a few letters and digits that no other run has. HDF5 looks for a missing link
  // target under the working directory too, where it must not find another run's model.
  // Only the models' and measures' names depend on it.
  explicit Folder(std::filesystem::path root, std::string run_id = {})
      : root_(std::move(root)), run_id_(std::move(run_id)) {}

  const std::filesystem::path& root() const { return root_; }
  const std::string& run_id() const { return run_id_; }

  std::filesystem::path results() const { return root_ / "lexdrift.h5"; }
  std::filesystem::path record() const { return root_ / "run.txt"; }
  std::filesystem::path lock() const { return root_ / "lock"; }
  std::filesystem::path cache() const { return root_ / "cache"; }
  // The words and slices of imported vectors, which have no cache.
  std::filesystem::path imported() const { return root_ / "imported.h5"; }

  std::filesystem::path models() const { return root_ / "models"; }
  std::filesystem::path base_model() const;
  std::filesystem::path slice_model(std::string_view slice) const;

  // The input vectors of a control's or a replicate's slice; `sample` is its name, as "control-1".
  std::filesystem::path samples() const { return root_ / "samples"; }
  std::filesystem::path sample_model(std::string_view sample, std::string_view slice) const;

  std::filesystem::path checkpoints() const { return root_ / "checkpoints"; }
  // The checkpoint on the way to a model.
  std::filesystem::path checkpoint_of(const std::filesystem::path& model) const {
    return checkpoints() / model.filename();
  }

  // All that is computed from the models.
  std::filesystem::path measures() const { return root_ / "measures"; }
  std::filesystem::path slice_measures(std::string_view slice) const;
  std::filesystem::path sample_measures(std::string_view sample, std::string_view slice) const;
  // The fitted null, and what it keeps of each slice.
  std::filesystem::path null() const { return measures() / "null.h5"; }
  std::filesystem::path slice_null(std::string_view slice) const;
  std::filesystem::path map() const { return measures() / "map.h5"; }

 private:
  std::filesystem::path root_;
  std::string run_id_;
};

}  // namespace lexdrift::store
