#include "pipeline/samples/control_moves.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "lexdrift/base/random.hpp"
#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/store/folder.hpp"
#include "lexdrift/store/model_file.hpp"
#include "lexdrift/store/parts.hpp"

namespace lexdrift::pipeline {
namespace {

constexpr std::size_t kMostSlicesInAllPairs = 9;

struct DealtSlice {
  std::string name;
  float tokens = 0;
};

std::vector<DealtSlice> dealt_by_size(const Samples& samples, Threads& threads) {
  std::vector<DealtSlice> slices;
  for (const std::size_t slice : samples.dealt_slices()) {
    const std::unique_ptr<Text> text = samples.trained_text(slice, {{}, threads});
    slices.push_back(
        {samples.name_of(slice), Uses::tokens_of({text->counts().begin(), text->counts().end()})});
  }
  std::ranges::stable_sort(slices, {}, &DealtSlice::tokens);
  return slices;
}

// Of slices in the order of their size: all pairs, or for many slices some of like and of unlike
// sizes. The null depends on a pair through its sizes alone.
std::set<std::pair<std::size_t, std::size_t>> pairs_to_fit(std::size_t slices) {
  std::set<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t step = 1; step < slices; ++step) {
    const bool chosen = step <= 2 || step == slices / 4 || step == slices / 2;
    if (slices > kMostSlicesInAllPairs && !chosen) continue;
    for (std::size_t i = 0; i < slices; ++i) {
      const std::size_t other = (i + step) % slices;
      pairs.emplace(std::min(i, other), std::max(i, other));
    }
  }
  return pairs;
}

// Chooses the words of one comparison after another, each with its share of the cases.
class WordChooser {
 public:
  explicit WordChooser(std::size_t comparisons) : most_(1 + stats::kEnoughCases / comparisons) {}

  std::vector<WordId> choose(std::span<const WordId> from, std::span<const WordId> to) {
    std::vector<WordId> shared;
    std::ranges::set_intersection(from, to, std::back_inserter(shared));
    std::vector<WordId> words(std::min(most_, shared.size()));
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i] = shared[shuffled(i, shared.size(), chosen_)];
    }
    chosen_ += words.size();
    return words;
  }

 private:
  std::size_t most_;
  std::size_t chosen_ = 0;
};

// Two slices of a control, and the words whose moves are taken. Their vectors in the first wait
// here for the second, so that each model is read once.
struct SlicePair {
  std::size_t first;
  std::size_t second;
  std::vector<WordId> words;
  std::vector<float> vectors;
  std::vector<stats::Use> uses;
};

std::span<const float> input_of(const Embeddings& model, WordId word) {
  const auto row = std::ranges::lower_bound(model.words, word) - model.words.begin();
  return model.input.row(static_cast<std::size_t>(row));
}

class Control {
 public:
  Control(const store::Folder& folder, std::span<const DealtSlice> slices, std::size_t number)
      : folder_(&folder), slices_(slices), number_(number) {}

  void choose_words(const Embeddings& base, WordChooser& between, WordChooser& from_base) {
    std::vector<std::vector<WordId>> words;
    for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
      words.push_back(store::ModelFile(model_of(slice)).words());
      base_words_.push_back(from_base.choose(base.words, words.back()));
    }
    for (const auto& [first, second] : pairs_to_fit(slices_.size())) {
      pairs_.push_back({first, second, between.choose(words[first], words[second])});
    }
  }

  ControlMoves gather(const Embeddings& base, const stats::Geometry& geometry) {
    ControlMoves cases;
    for (std::size_t slice = 0; slice < slices_.size(); ++slice) {
      const Embeddings model = store::read_model_input(model_of(slice));
      const Uses uses = uses_of(slice);
      std::vector<stats::Move> moves;
      for (const WordId word : base_words_[slice]) {
        moves.push_back(
            {word, input_of(base, word), input_of(model, word), uses[word], uses[word]});
      }
      cases.from_base.add(geometry, moves);
      for (SlicePair& pair : pairs_) {
        if (pair.first == slice) start(pair, model, uses);
        if (pair.second != slice) continue;
        cases.between_slices.add(geometry, moves_of(pair, model, uses));
        pair = {pair.first, pair.second};
      }
    }
    return cases;
  }

 private:
  std::filesystem::path model_of(std::size_t slice) const {
    return folder_->sample_model(Sample{Sample::kControl, number_}.set(), slices_[slice].name);
  }

  Uses uses_of(std::size_t slice) const {
    store::Arrays arrays = store::read_arrays(folder_->slice_null(slices_[slice].name));
    return {std::move(arrays.at(control_count_path(number_))),
            std::move(arrays.at(clumping_path(number_))), slices_[slice].tokens};
  }

  static void start(SlicePair& pair, const Embeddings& model, const Uses& uses) {
    pair.vectors.reserve(pair.words.size() * model.input.columns());
    for (const WordId word : pair.words) {
      const std::span<const float> vector = input_of(model, word);
      pair.vectors.insert(pair.vectors.end(), vector.begin(), vector.end());
      pair.uses.push_back(uses[word]);
    }
  }

  static std::vector<stats::Move> moves_of(const SlicePair& pair, const Embeddings& model,
                                           const Uses& uses) {
    const std::size_t dim = model.input.columns();
    std::vector<stats::Move> moves;
    for (std::size_t i = 0; i < pair.words.size(); ++i) {
      const WordId word = pair.words[i];
      moves.push_back({word, std::span(pair.vectors).subspan(i * dim, dim), input_of(model, word),
                       pair.uses[i], uses[word]});
    }
    return moves;
  }

  const store::Folder* folder_;
  std::span<const DealtSlice> slices_;
  std::size_t number_;
  std::vector<std::vector<WordId>> base_words_;  // by slice, those compared with the base
  std::vector<SlicePair> pairs_;
};

void append_cases(stats::MoveCases& all, const stats::MoveCases& more) {
  for (const auto kind : {&stats::MoveCases::distance, &stats::MoveCases::shift}) {
    for (const auto list : {&stats::Cases::values, &stats::Cases::terms}) {
      std::vector<float>& to = all.*kind.*list;
      to.insert(to.end(), (more.*kind.*list).begin(), (more.*kind.*list).end());
    }
  }
}

}  // namespace

ControlMoves control_moves(const Job& job, const Samples& samples, const Embeddings& base,
                           const stats::Geometry& geometry, Threads& threads) {
  const std::vector<DealtSlice> slices = dealt_by_size(samples, threads);
  const std::size_t count = job.options.controls;
  WordChooser between(count * pairs_to_fit(slices.size()).size());
  WordChooser from_base(count * slices.size());
  std::vector<Control> controls;
  for (std::size_t number = 1; number <= count; ++number) {
    controls.emplace_back(job.folder, slices, number).choose_words(base, between, from_base);
  }
  // Each holds a model, so more at once would take more memory than measuring does.
  constexpr std::size_t kControlsAtOnce = 2;
  std::vector<ControlMoves> parts(count);
  Threads(std::min(kControlsAtOnce, threads.size()))
      .for_each(count, [&](std::size_t i, std::size_t /*thread*/) {
        parts[i] = controls[i].gather(base, geometry);
      });
  ControlMoves all = std::move(parts.front());
  for (ControlMoves& part : std::span(parts).subspan(1)) {
    append_cases(all.between_slices, std::exchange(part.between_slices, {}));
    append_cases(all.from_base, std::exchange(part.from_base, {}));
  }
  return all;
}

}  // namespace lexdrift::pipeline
