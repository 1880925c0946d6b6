#include <algorithm>

#include "lexdrift/base/random.hpp"
#include "lexdrift/store/model_file.hpp"
#include "store/array.hpp"
#include "store/model_layout.hpp"
#include "store/strings.hpp"

namespace lexdrift::store {
namespace {

namespace fs = std::filesystem;

Matrix read_padded(const Array<float>& layer, std::size_t first, std::size_t count) {
  const std::size_t dim = layer.shape().back();
  Matrix matrix(count * layer.row_size() / dim, dim);
  const std::size_t step = words_per_piece(layer.row_size());
  std::vector<float> piece;
  for (std::size_t done = 0, row = 0; done < count; done += step) {
    piece.resize(std::min(step, count - done) * layer.row_size());
    layer.read(piece, first + done);
    for (std::size_t at = 0; at < piece.size(); at += dim) {
      std::copy_n(&piece[at], dim, matrix.row(row++).begin());
    }
  }
  return matrix;
}

}  // namespace

struct ModelFile::Layers {
  explicit Layers(const fs::path& path)
      : file(path, File::Mode::kRead), words(file, kPackedWords), input(file, kPackedInput) {
    if (file.has(kPackedOutput)) output = std::make_unique<Array<float>>(file, kPackedOutput);
  }

  const Array<float>& output_layer() const {
    if (!output) file.fail("it has no output layer");
    return *output;
  }

  File file;
  Array<WordId> words;
  Array<float> input;
  std::unique_ptr<Array<float>> output;
};

ModelFile::ModelFile(const fs::path& path)
    : layers_(std::make_unique<Layers>(path)), words_(layers_->words.read_plane()) {}
ModelFile::ModelFile(ModelFile&&) noexcept = default;
ModelFile::~ModelFile() = default;

std::optional<std::size_t> ModelFile::row_of(WordId word) const {
  const auto found = std::lower_bound(words_.begin(), words_.end(), word);
  if (found == words_.end() || *found != word) return std::nullopt;
  return static_cast<std::size_t>(found - words_.begin());
}

std::size_t ModelFile::dim() const { return layers_->input.row_size(); }

std::size_t ModelFile::positions() const {
  return layers_->output ? layers_->output->row_size() / dim() : 0;
}

std::uint64_t ModelFile::digest() const {
  return derive_seed(layers_->words.digest(), layers_->input.digest());
}

Matrix ModelFile::input(std::size_t first, std::size_t count) const {
  return read_padded(layers_->input, first, count);
}

Matrix ModelFile::output(std::size_t first, std::size_t count) const {
  return read_padded(layers_->output_layer(), first, count);
}

void ModelFile::read_input(std::size_t first, std::span<float> values) const {
  layers_->input.read(values, first);
}

void ModelFile::read_output(std::size_t first, std::span<float> values) const {
  layers_->output_layer().read(values, first);
}

Embeddings read_model(const fs::path& path) {
  const ModelFile file(path);
  return {file.words(), file.positions(), file.input(),
          file.positions() == 0 ? Matrix() : file.output(0, file.words().size())};
}

Embeddings read_model_input(const fs::path& path) {
  const ModelFile file(path);
  return {file.words(), 0, file.input(), Matrix()};
}

Notes read_notes(const fs::path& path) { return read_notes(File(path, File::Mode::kRead)); }

}  // namespace lexdrift::store
