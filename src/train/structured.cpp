#include <algorithm>
#include <array>

#include "train/objective.hpp"

namespace lexdrift::train {
namespace {

using kernels::kCentres;

// Consecutive centres take two steps: one on their own contexts, each at its position, and one on
// `negative` shared noise words at every position. The noise words slide on from step to step.
class Structured : public Objective {
 public:
  Structured(const Course& course, Replica& input, Replica& output)
      : Objective(course, input, output),
        positions_(options_.positions()),
        stride_(round_up(options_.dim, kLineFloats)) {
    reserve_targets(positions_ * options_.negative);
  }

 private:
  // A noise word serves about so many steps.
  static constexpr std::size_t kNoiseLife = 8;

  void train_steps(const Passage& passage, Random& random) override {
    const std::size_t steps = lay_out(passage);
    draw_noise(first_noise(steps + 1) + options_.negative, random);
    for (std::size_t s = 0; s < steps; ++s) {
      step_.centres = centres_.data() + s * kCentres;
      train_contexts(s);
      note_loss(s);
      train_noise(s);
      note_loss(s);
    }
  }

  std::size_t first_noise(std::size_t step) const { return step * options_.negative / kNoiseLife; }

  // Dropped tokens leave holes, and a window of holes parts the sentences. Returns the steps.
  std::size_t lay_out(const Passage& passage) {
    places_.clear();
    std::size_t place = options_.window;
    Range centres;
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (entries_[i] != kDropped) {
        entries_[places_.size()] = entries_[i];
        places_.push_back(place);
      }
      place += passage.tokens[i] == kSentenceEnd ? options_.window : 1;
      if (i < passage.begin) centres.begin = places_.size();
      if (i < passage.end) centres.end = places_.size();
    }
    const std::span kept = std::span(entries_).first(places_.size());
    kept_rows_.resize(kept.size());
    output_.touch(kept, kept_rows_.data());
    contexts_.assign(place + positions_ + 1, nullptr);
    for (std::size_t i = 0; i < kept.size(); ++i) contexts_[places_[i]] = kept_rows_[i];

    // What fills up the last step, and the one after it that is fetched, stands among holes.
    const std::size_t steps = (centres.size() + kCentres - 1) / kCentres;
    centres_.assign((steps + 1) * kCentres, blank(0));
    input_.touch(kept.subspan(centres.begin, centres.size()), centres_.data());
    places_.resize(centres.end);
    places_.erase(places_.begin(), places_.begin() + static_cast<std::ptrdiff_t>(centres.begin));
    places_.resize(centres_.size(), place + options_.window);
    return steps;
  }

  // The context of a centre at a position, or null.
  float* context(std::size_t centre, std::size_t position) const {
    const std::size_t past_centre = position >= options_.window ? 1 : 0;
    return contexts_[places_[centre] - options_.window + position + past_centre];
  }

  // Calls `use(pair, row)` with the output row of each pair of a step, or null at a hole.
  template <class Use>
  void for_each_context(std::size_t step, const Use& use) {
    for (std::size_t p = 0; p < positions_; ++p) {
      for (std::size_t c = 0; c < kCentres; ++c) {
        float* rows = context(step * kCentres + c, p);
        use(p * kCentres + c, rows != nullptr ? rows + p * stride_ : nullptr);
      }
    }
  }

  void train_contexts(std::size_t step) {
    for_each_context(step, [&](std::size_t pair, float* row) {
      outputs_[pair] = row != nullptr ? row : blank(pair % kCentres);
      weights_[pair] = row != nullptr ? 1 : 0;
    });
    step_.targets = positions_;
    upcoming_.clear();
    for (std::size_t n = first_noise(step); n < first_noise(step + 1); ++n) {
      for (std::size_t p = 0; p < positions_; ++p) {
        upcoming_.push_back(noise_[n + options_.negative] + p * stride_);
      }
    }
    step_.upcoming = upcoming_;
    kernels::step_on_own_rows(step_);
  }

  // Each context has its noise, and a hole has none.
  void train_noise(std::size_t step) {
    const std::size_t pairs = positions_ * kCentres;
    for (std::size_t pair = 0; pair < pairs; ++pair) weights_[pair] = -weights_[pair];
    for (std::size_t n = 0; n < options_.negative; ++n) {
      if (n > 0) std::copy_n(weights_.data(), pairs, weights_.data() + n * pairs);
      for (std::size_t p = 0; p < positions_; ++p) {
        outputs_[n * positions_ + p] = noise_[first_noise(step) + n] + p * stride_;
      }
    }
    step_.targets = positions_ * options_.negative;
    upcoming_.resize(kCentres + pairs);
    std::copy_n(step_.centres + kCentres, kCentres, upcoming_.begin());
    std::size_t count = kCentres;
    for_each_context(step + 1, [&](std::size_t /*pair*/, float* row) {
      upcoming_[count] = row;
      count += row != nullptr ? 1 : 0;
    });
    step_.upcoming = std::span(upcoming_).first(count);
    kernels::step_on_shared_rows(step_);
  }

  std::size_t positions_;
  std::size_t stride_;
  std::vector<float*> contexts_;  // by token: the word's output rows, or null
  std::vector<float*> kept_rows_;
  std::vector<float*> centres_;
  std::vector<std::size_t> places_;  // each centre's place in `contexts_`
  std::vector<float*> upcoming_;
};

}  // namespace

std::unique_ptr<Objective> structured(const Course& course, Replica& input, Replica& output) {
  return std::make_unique<Structured>(course, input, output);
}

}  // namespace lexdrift::train
