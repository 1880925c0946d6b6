#include <algorithm>
#include <limits>
#include <map>

#include "lexdrift/store/results_file.hpp"
#include "store/array.hpp"
#include "store/model_layout.hpp"
#include "store/results_layout.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {
namespace {

namespace fs = std::filesystem;

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

// Words in a chunk. A slice measures a scattered part of the vocabulary, so only small chunks of
// neighbours are often empty.
constexpr std::size_t kValuesBlock = 1024;
constexpr std::size_t kNeighboursBlock = 16;

void link_model(const File& file, const Folder& folder, const fs::path& model,
                const std::string& group) {
  if (!fs::exists(model)) return;
  const auto lock = lock_hdf5();
  const fs::path target = folder.models().filename() / model.filename();
  file.check(H5Lcreate_external(target.c_str(), kModelGroup, *file, group.c_str(),
                                *file.link_properties(), H5P_DEFAULT));
}

// The arrays with a plane for each slice, each created when its first plane comes.
template <class T>
class Planes {
 public:
  Planes(const File& file, const Inventory& inventory, T absent)
      : file_(&file), shape_{inventory.slices.size(), inventory.words.size()}, absent_(absent) {}

  // `width` is the length of a third axis, or 0 for none.
  void write(const std::string& name, std::size_t slice, std::span<const T> values,
             std::size_t width = 0) {
    Layout<T> layout{shape_, 1, width == 0 ? kValuesBlock : kNeighboursBlock, absent_};
    if (width != 0) layout.shape.push_back(width);
    arrays_.try_emplace(name, *file_, name, layout).first->second.write(values, 0, slice);
  }

  // From the rows of `words` alone.
  void spread(const std::string& name, std::size_t slice, std::span<const WordId> words,
              std::span<const T> rows, std::size_t width = 0) {
    const std::size_t row_size = std::max<std::size_t>(width, 1);
    plane_.assign(shape_[1] * row_size, absent_);
    for (std::size_t i = 0; i < words.size(); ++i) {
      std::copy_n(&rows[i * row_size], row_size, &plane_.at(words[i] * row_size));
    }
    write(name, slice, plane_, width);
  }

  void close() {
    for (auto& [name, array] : arrays_) array.close();
  }

 private:
  const File* file_;
  std::vector<hsize_t> shape_;
  T absent_;
  std::map<std::string, Array<T>> arrays_;
  std::vector<T> plane_;
};

}  // namespace

struct ResultsWriter::State {
  State(const Folder& folder, const Inventory& inventory)
      : file(folder.results(), File::Mode::kCreate),
        counts(file, inventory, 0),
        reals(file, inventory, kNaN),
        ids(file, inventory, -1) {}

  File file;
  Planes<std::uint64_t> counts;
  Planes<float> reals;
  Planes<std::int32_t> ids;
};

ResultsWriter::ResultsWriter(const Folder& folder, const Inventory& inventory, Notes notes)
    : state_(std::make_unique<State>(folder, inventory)) {
  const File& file = state_->file;
  notes[kRunIdNote] = folder.run_id();
  write_notes(file, notes);
  write_inventory(file, inventory);
  link_model(file, folder, folder.base_model(), kBaseGroup);
  for (const std::string& slice : inventory.slices) {
    link_model(file, folder, folder.slice_model(slice), embeddings_group(slice));
  }
}

ResultsWriter::~ResultsWriter() = default;

void ResultsWriter::add_counts(std::size_t slice, std::span<const std::uint64_t> counts) {
  state_->counts.write(kSliceCounts, slice, counts);
}

void ResultsWriter::add_typicality(std::size_t slice, std::span<const float> typicality) {
  state_->reals.write(path_of(Measure::kTypicality), slice, typicality);
}

void ResultsWriter::add_measures(std::size_t slice, const SliceMeasures& measures) {
  const std::vector<WordId>& words = measures.words;
  const std::size_t closest = measures.neighbours.size() / words.size();
  state_->reals.spread(path_of(Measure::kFcs), slice, words, measures.fcs);
  state_->reals.spread(path_of(Measure::kCcs), slice, words, measures.ccs);
  state_->reals.spread(path_of(Measure::kBaseDistance), slice, words, measures.base_distance);
  state_->reals.spread(kSimilarity, slice, words, measures.similarity, closest);
  state_->ids.spread(kNeighbours, slice, words, measures.neighbours, closest);
}

void ResultsWriter::add_plane(const std::string& path, std::size_t slice,
                              std::span<const WordId> words, std::span<const float> values,
                              std::size_t width) {
  state_->reals.spread(path, slice, words, values, width);
}

void ResultsWriter::add_plane(const std::string& path, std::size_t slice,
                              std::span<const float> values) {
  state_->reals.write(path, slice, values);
}

void ResultsWriter::add_arrays(const Arrays& arrays) {
  for (const auto& [path, values] : arrays) write_array(state_->file, path, values);
}

void ResultsWriter::add_dynamism(const std::vector<float>& dynamism) {
  write_array(state_->file, "/measures/dynamism", dynamism);
}

void ResultsWriter::add_map(const WordMap& map) { write_map(state_->file, map); }

void ResultsWriter::publish() {
  state_->counts.close();
  state_->reals.close();
  state_->ids.close();
  state_->file.publish();
}

}  // namespace lexdrift::store
