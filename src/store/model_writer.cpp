#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <limits>

#include "lexdrift/base/files.hpp"
#include "lexdrift/base/open_file.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/store/model_file.hpp"
#include "store/array.hpp"
#include "store/model_layout.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {
namespace {

namespace fs = std::filesystem;

struct Layer {
  const char* packed_name;
  const char* public_name;
  const Matrix* rows;
  std::vector<hsize_t> shape;  // as packed
};

std::vector<Layer> layers_of(const Embeddings& model) {
  const hsize_t words = model.words.size();
  const hsize_t dim = model.input.columns();
  std::vector<Layer> layers{{kPackedInput, "/input", &model.input, {words, dim}}};
  if (model.positions != 0) {
    layers.push_back({kPackedOutput, "/output", &model.output, {words, model.positions, dim}});
  }
  return layers;
}

// The rows at which a stretch of consecutive word ids starts, and the end of the last.
std::vector<std::size_t> stretch_bounds(std::span<const WordId> words) {
  std::vector<std::size_t> bounds;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i == 0 || words[i] != words[i - 1] + 1) bounds.push_back(i);
  }
  bounds.push_back(words.size());
  return bounds;
}

void add_rows(const File& file, hid_t space, std::vector<hsize_t> extent, hsize_t first,
              hsize_t count, H5S_seloper_t how) {
  std::vector<hsize_t> start(extent.size(), 0);
  const std::vector<hsize_t> once(extent.size(), 1);
  start[0] = first;
  extent[0] = count;
  file.check(H5Sselect_hyperslab(space, how, start.data(), nullptr, once.data(), extent.data()));
}

// A virtual dataset with a row for every word of the vocabulary: the packed one, or else NaN.
void create_view(const File& file, const Layer& layer, std::span<const WordId> words,
                 std::size_t vocabulary_size) {
  const auto lock = lock_hdf5();
  const std::string name = std::string(kModelGroup) + layer.public_name;
  if (words.size() == vocabulary_size) {
    // Not a second hard link: h5dump cannot show such a dataset from behind an external link.
    file.check(H5Lmove(*file, layer.packed_name, *file, name.c_str(), *file.link_properties(),
                       H5P_DEFAULT));
    file.check(H5Lcreate_soft(name.c_str(), *file, layer.packed_name, H5P_DEFAULT, H5P_DEFAULT));
    return;
  }
  std::vector<hsize_t> shape = layer.shape;
  shape[0] = vocabulary_size;
  const Handle properties = file.own(H5Pcreate(H5P_DATASET_CREATE));
  const float absent = std::numeric_limits<float>::quiet_NaN();
  file.check(H5Pset_layout(*properties, H5D_VIRTUAL));
  file.check(H5Pset_fill_value(*properties, H5T_NATIVE_FLOAT, &absent));

  // HDF5 takes quadratic time in the stretches of one mapping, and in the number of mappings.
  const std::vector<std::size_t> bounds = stretch_bounds(words);
  const std::size_t stretches = bounds.size() - 1;
  const auto per_mapping = static_cast<std::size_t>(std::sqrt(stretches)) + 1;
  for (std::size_t begin = 0; begin < stretches; begin += per_mapping) {
    const std::size_t end = std::min(begin + per_mapping, stretches);
    const Handle view = file.space(shape);
    for (std::size_t i = begin; i < end; ++i) {
      add_rows(file, *view, shape, words[bounds[i]], bounds[i + 1] - bounds[i],
               i == begin ? H5S_SELECT_SET : H5S_SELECT_OR);
    }
    const Handle source = file.space(layer.shape);
    add_rows(file, *source, shape, bounds[begin], bounds[end] - bounds[begin], H5S_SELECT_SET);
    file.check(H5Pset_virtual(*properties, *view, ".", layer.packed_name, *source));
  }
  file.create_dataset(name, H5T_NATIVE_FLOAT, shape, *properties);
}

// All but the vectors, since MPI-IO can write neither strings nor virtual datasets.
void write_frame(const File& file, const Embeddings& model, std::size_t vocabulary_size,
                 const Notes& notes) {
  write_notes(file, notes);
  write_array(file, kPackedWords, model.words);
  for (const Layer& layer : layers_of(model)) {
    Array<float>(file, layer.packed_name, {.shape = layer.shape, .block = 1}).close();
    create_view(file, layer, model.words, vocabulary_size);
  }
}

// Has the disk start on what is written so far, so that the final flush has little to wait for.
class WriteBehind {
 public:
  explicit WriteBehind(const fs::path& path) : file_(path, lexdrift::File::kWrite) {}

  void wrote(std::size_t bytes) {
    constexpr std::size_t kBatchBytes = std::size_t{8} << 20;
    if ((pending_ += bytes) < kBatchBytes) return;
    sync_file_range(file_.descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);  // only a hint
    pending_ = 0;
  }

 private:
  lexdrift::File file_;
  std::size_t pending_ = 0;
};

void write_share(const File& file, const fs::path& path, const Embeddings& model, Range mine) {
  WriteBehind disk(partial_name(path));
  std::vector<float> piece;
  for (const Layer& layer : layers_of(model)) {
    Array<float> array(file, layer.packed_name);
    const std::size_t rows_per_word = array.row_size() / layer.rows->columns();
    const std::size_t step = words_per_piece(array.row_size());
    for (std::size_t first = mine.begin; first < mine.end; first += step) {
      const std::size_t end = std::min<std::size_t>(first + step, mine.end);
      piece.clear();
      for (std::size_t i = first * rows_per_word; i < end * rows_per_word; ++i) {
        const std::span<const float> row = layer.rows->row(i);
        piece.insert(piece.end(), row.begin(), row.end());
      }
      array.write(piece, first);
      disk.wrote(piece.size() * sizeof(float));
    }
    array.close();
  }
}

// MPI-IO has been seen to report success for data that a full disk never took.
void read_back(const fs::path& path, const Embeddings& model, Range mine) {
  const File file(path, File::Mode::kReadBack);
  std::vector<float> piece;
  for (const Layer& layer : layers_of(model)) {
    const Array<float> array(file, layer.packed_name);
    const std::size_t step = words_per_piece(array.row_size());
    for (std::size_t first = mine.begin; first < mine.end; first += step) {
      piece.resize(std::min<std::size_t>(step, mine.end - first) * array.row_size());
      array.read(piece, first);
    }
  }
}

}  // namespace

// A rank that fails throws, which ends the job, so no rank passes a barrier after a failure.
void write_model(const comm::Communicator& ranks, const fs::path& path,
                 const Embeddings& embeddings, std::size_t vocabulary_size, const Notes& notes) {
  const Range mine = share(embeddings.words.size(), ranks.rank(), ranks.size());
  if (ranks.leads()) {
    File file(path, File::Mode::kCreate);
    write_frame(file, embeddings, vocabulary_size, notes);
    if (ranks.size() == 1) write_share(file, path, embeddings, mine);
    file.close();
  }
  if (ranks.size() > 1) {
    ranks.barrier();
    File file(path, File::Mode::kShare, ranks);
    write_share(file, path, embeddings, mine);
    ranks.barrier();
    file.close();
    ranks.barrier();
  }
  read_back(path, embeddings, mine);
  // Each host flushes what it holds of the file.
  if (!ranks.leads()) sync_to_disk(partial_name(path));
  ranks.barrier();
  if (ranks.leads()) publish(path);
  ranks.barrier();
}

}  // namespace lexdrift::store
