#include "lexdrift/train/weights.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <utility>

#include "lexdrift/base/random.hpp"
#include "lexdrift/kernels/similarity.hpp"

namespace lexdrift::train {
namespace {

// Trained vectors are 1 to 20 long, whatever the dimension.
constexpr float kLongestSoundVector = 200;

Embeddings zero_model(std::vector<WordId> words, std::size_t positions, std::size_t dim) {
  const std::size_t rows = words.size();
  return {std::move(words), positions, Matrix(rows, dim), Matrix(rows * positions, dim)};
}

std::size_t place_of(const Embeddings& model, WordId word) {
  const auto found = std::ranges::lower_bound(model.words, word);
  assert(found != model.words.end() && *found == word);
  return static_cast<std::size_t>(found - model.words.begin());
}

void copy_word(const Embeddings& from, std::size_t i, Embeddings& to, std::size_t j) {
  std::ranges::copy(from.input.row(i), to.input.row(j).begin());
  for (std::size_t p = 0; p < from.positions; ++p) {
    std::ranges::copy(from.output.row(i * from.positions + p),
                      to.output.row(j * from.positions + p).begin());
  }
}

}  // namespace

Embeddings random_model(std::vector<WordId> words, const Options& options, std::uint64_t seed,
                        Threads& threads, double start) {
  Embeddings model = zero_model(std::move(words), options.positions(), options.dim);
  const auto width = static_cast<float>(2 * start / static_cast<double>(options.dim));
  threads.run([&](std::size_t thread) {
    const Range rows = share(model.words.size(), thread, threads.size());
    for (std::size_t i = rows.begin; i < rows.end; ++i) {
      Random random(derive_seed(seed, model.words[i]));
      for (float& value : model.input.row(i)) value = (random.uniform() - 0.5F) * width;
    }
  });
  return model;
}

Embeddings select_words(const Embeddings& model, std::vector<WordId> words) {
  Embeddings part = zero_model(std::move(words), model.positions, model.input.columns());
  for (std::size_t i = 0; i < part.words.size(); ++i) {
    copy_word(model, place_of(model, part.words[i]), part, i);
  }
  return part;
}

void keep_words(Embeddings& model, std::vector<WordId> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t place = place_of(model, words[i]);
    if (place != i) copy_word(model, place, model, i);
  }
  model.input.truncate(words.size());
  model.output.truncate(words.size() * model.positions);
  model.words = std::move(words);
}

void update_words(Embeddings& model, const Embeddings& part) {
  for (std::size_t i = 0; i < part.words.size(); ++i) {
    copy_word(part, i, model, place_of(model, part.words[i]));
  }
}

bool has_diverged(const Embeddings& model, Threads& threads) {
  std::atomic<bool> diverged = false;
  threads.run([&](std::size_t thread) {
    for (const Matrix* layer : {&model.input, &model.output}) {
      const Range rows = share(layer->rows(), thread, threads.size());
      for (std::size_t i = rows.begin; i < rows.end; ++i) {
        const double squared = kernels::dot(layer->row(i), layer->row(i));
        if (!(squared < kLongestSoundVector * kLongestSoundVector)) diverged = true;
      }
    }
  });
  return diverged;
}

}  // namespace lexdrift::train
