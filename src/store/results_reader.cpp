#include <limits>
#include <map>

#include "lexdrift/store/results_file.hpp"
#include "store/array.hpp"
#include "store/results_layout.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {
namespace {

constexpr float kUnmeasured = std::numeric_limits<float>::quiet_NaN();

// Keeps arrays open, since a question reads a little from each for every slice.
template <class T>
class OpenArrays {
 public:
  explicit OpenArrays(const File& file) : file_(&file) {}

  const Array<T>& operator[](const std::string& name) {
    const auto lock = lock_hdf5();
    return arrays_.try_emplace(name, *file_, name).first->second;
  }

  std::vector<T> row(const std::string& name, std::size_t slice, WordId word) {
    const Array<T>& array = (*this)[name];
    std::vector<T> values(array.row_size());
    array.read(values, word, slice);
    return values;
  }

 private:
  const File* file_;
  std::map<std::string, Array<T>> arrays_;
};

}  // namespace

struct ResultsFile::State {
  explicit State(const std::filesystem::path& root)
      : file(Folder(root).results(), File::Mode::kRead),
        notes(read_notes(file)),
        folder(root, notes[kRunIdNote]),
        inventory(read_inventory(file)) {}

  File file;
  Notes notes;
  Folder folder;
  Inventory inventory;
  OpenArrays<std::uint64_t> counts{file};
  OpenArrays<float> reals{file};
  OpenArrays<std::int32_t> ids{file};
};

ResultsFile::ResultsFile(const std::filesystem::path& run_folder)
    : state_(std::make_unique<State>(run_folder)) {}
ResultsFile::~ResultsFile() = default;

const Folder& ResultsFile::folder() const { return state_->folder; }
const Notes& ResultsFile::notes() const { return state_->notes; }
const Inventory& ResultsFile::inventory() const { return state_->inventory; }

std::vector<std::uint64_t> ResultsFile::counts(std::size_t slice) const {
  return state_->counts[kSliceCounts].read_plane(slice);
}

std::uint64_t ResultsFile::count(std::size_t slice, WordId word) const {
  return state_->counts.row(kSliceCounts, slice, word).front();
}

bool ResultsFile::has_model(std::size_t slice) const {
  return state_->file.has(embeddings_group(inventory().slices[slice]));
}

bool ResultsFile::has_base() const { return state_->file.has(kBaseGroup); }

ModelFile ResultsFile::model(std::size_t slice) const {
  return ModelFile(folder().slice_model(inventory().slices[slice]));
}

ModelFile ResultsFile::base() const { return ModelFile(folder().base_model()); }

bool ResultsFile::has_measures() const { return state_->file.has(kNeighbours); }

std::vector<float> ResultsFile::values(Measure measure, std::size_t slice,
                                       std::size_t replicate) const {
  const std::string path = path_of(measure, replicate);
  if (has(path)) return array(path, slice);
  std::vector<float> none(inventory().words.size(), kUnmeasured);
  return none;
}

float ResultsFile::value(Measure measure, std::size_t slice, WordId word,
                         std::size_t replicate) const {
  const std::string path = path_of(measure, replicate);
  return has(path) ? row(path, slice, word).front() : kUnmeasured;
}

std::size_t ResultsFile::closest() const { return state_->ids[kNeighbours].row_size(); }

StoredNeighbours ResultsFile::neighbours(std::size_t slice, WordId word) const {
  return {state_->ids.row(kNeighbours, slice, word), state_->reals.row(kSimilarity, slice, word)};
}

bool ResultsFile::has(const std::string& path) const { return state_->file.has(path); }

std::vector<float> ResultsFile::array(const std::string& path, std::size_t slice) const {
  return state_->reals[path].read_plane(slice);
}

std::vector<float> ResultsFile::row(const std::string& path, std::size_t slice, WordId word) const {
  return state_->reals.row(path, slice, word);
}

std::optional<WordMap> ResultsFile::map() const {
  if (!state_->file.has(kMapGroup)) return std::nullopt;
  return read_map(state_->file);
}

}  // namespace lexdrift::store
