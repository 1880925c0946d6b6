#include <algorithm>
#include <array>
#include <cmath>

#include "train/objective.hpp"

namespace lexdrift::train {
namespace {

using kernels::kCentres;
using kernels::kTargetTile;

// A noise word stands in for up to so many of a centre's negatives.
constexpr double kMostNoiseWeight = 2.1;
// It serves about so many steps.
constexpr std::size_t kNoiseLife = 4;
// Rows are fetched so many steps before they are needed.
constexpr std::size_t kLead = 2;

// The noise words of a step.
struct NoiseCount {
  // A centre has window + 1 contexts, counted by their weights, unless its sentence has fewer.
  NoiseCount(const Options& options, double others_in_sentence) {
    const double contexts = std::min(static_cast<double>(options.window + 1), others_in_sentence);
    const double negatives = static_cast<double>(options.negative) * contexts;
    least = std::max(options.negative, static_cast<std::size_t>(negatives / kMostNoiseWeight));
    most = least + kTargetTile - 1;
    fresh = (most + kNoiseLife / 2) / kNoiseLife;
  }

  std::size_t least;
  std::size_t most;   // with those that fill the last tile
  std::size_t fresh;  // that the step before did not have
};

// Consecutive centres meet their contexts and one set of noise words in a single step. The noise is
// weighted so that each context still has `negative` of it, and the set slides on from step to
// step.
//
// word2vec shrinks the window at random, so that a context d tokens away is used with probability
// (window - d + 1) / window. A step computes all its pairs anyway, so here that is the context's
// weight: the same objective, with less noise in its gradient.
class SkipGram : public Objective {
 public:
  SkipGram(const Course& course, Replica& input, Replica& output)
      : Objective(course, input, output),
        window_(options_.window),
        span_(kCentres + 2 * window_),
        count_(options_, static_cast<double>(span_)),
        nearness_(2 * span_),
        upcoming_(2 * kCentres + count_.fresh) {
    reserve_targets(span_ + count_.most);
    for (std::size_t i = 0; i < span_; ++i) {
      for (std::size_t c = 0; c < kCentres; ++c) {
        const float distance = std::abs(static_cast<float>(i) - static_cast<float>(window_ + c));
        const float weight = 1 - (distance - 1) / static_cast<float>(window_);
        nearness_[i][c] = distance == 0 ? 0 : std::max(weight, 0.F);
      }
    }
  }

 private:
  using Weights = std::array<float, kCentres>;
  // Sentence numbers that match no token's.
  static constexpr std::int32_t kPadding = -1;
  static constexpr std::int32_t kNoCentre = -2;

  void train_steps(const Passage& passage, Random& random) override {
    const Range centres = close_gaps(passage);
    step_.upcoming = std::span(upcoming_).first(2 * kCentres + count_.fresh);
    const std::size_t steps = (centres.size() + kCentres - 1) / kCentres;
    draw_noise((steps + kLead) * count_.fresh + count_.most, random);
    for (std::size_t s = 0; s < steps; ++s) {
      const std::size_t centre = centres.begin + s * kCentres;
      float* const* noise = noise_.data() + s * count_.fresh;
      set_targets(centre, centres.end, noise);
      for (std::size_t c = 0; c < kCentres; ++c) {
        upcoming_[c] = centres_[centre + kLead * kCentres + c];
        upcoming_[kCentres + c] = contexts_[centre + kCentres + window_ + c];
      }
      std::copy_n(noise + count_.most, count_.fresh, upcoming_.data() + 2 * kCentres);
      step_.centres = centres_.data() + centre;
      kernels::step_on_shared_rows(step_);
      note_loss(s);
    }
  }

  // Lines up the kept tokens, with padding at both ends, and fits the noise to their sentences. A
  // token that is left alone in its sentence has nothing to learn. Returns the range of the
  // centres.
  Range close_gaps(const Passage& passage) {
    const std::size_t padding = span_ + (kLead + 1) * kCentres;
    sentences_.assign(window_ + entries_.size() + padding, kPadding);
    std::size_t kept = 0;
    std::size_t start = 0;  // of the sentence, which is also its number
    std::size_t pairs = 0;  // of tokens in the same sentence
    const auto scan = [&](std::size_t from, std::size_t to) {
      const std::size_t settled = kept;
      for (std::size_t i = from; i < to; ++i) {
        if (passage.tokens[i] == kSentenceEnd) {
          kept -= kept == start + 1 && start >= settled ? 1 : 0;
          start = kept;
        }
        const std::size_t stays = entries_[i] != kDropped ? 1 : 0;
        entries_[kept] = entries_[i];
        sentences_[window_ + kept] = static_cast<std::int32_t>(start);
        pairs += stays * (kept - start);
        kept += stays;
      }
      return kept;
    };
    const std::size_t begin = scan(0, passage.begin);
    const std::size_t end = scan(passage.begin, passage.end);
    sentences_[window_ + scan(passage.end, entries_.size())] = kPadding;
    count_ = {options_, static_cast<double>(2 * pairs) / static_cast<double>(kept + 1)};

    centres_.assign(window_ + kept + padding, blank(0));
    contexts_.assign(window_ + kept + padding, blank(0));
    input_.touch(std::span(entries_).subspan(begin, end - begin), &centres_[window_ + begin]);
    output_.touch(std::span(entries_).first(kept), &contexts_[window_]);
    return {window_ + begin, window_ + end};
  }

  // The loops have fixed lengths and may write past the last target, which keeps branches easy.
  void set_targets(std::size_t centre, std::size_t end, float* const* noise) {
    const std::size_t last_centre = std::min(centre + kCentres, end) - 1;
    std::size_t first = centre;
    std::size_t last = last_centre;
    for (std::size_t d = 1; d <= window_; ++d) {
      first -= sentences_[centre - d] == sentences_[centre] ? 1 : 0;
      last += sentences_[last_centre + d] == sentences_[last_centre] ? 1 : 0;
    }
    std::array<std::int32_t, kCentres> own{};
    for (std::size_t c = 0; c < kCentres; ++c) {
      own[c] = centre + c < end ? sentences_[centre + c] : kNoCentre;
    }
    Weights totals{};
    for (std::size_t i = 0; i < span_; ++i) {
      Weights weights = nearness_[first + window_ - centre + i];
      const std::int32_t sentence = sentences_[first + i];
#pragma omp simd
      for (std::size_t c = 0; c < kCentres; ++c) {
        weights[c] = own[c] == sentence ? weights[c] : 0;
        totals[c] += weights[c];
      }
      std::ranges::copy(weights, weights_.data() + i * kCentres);
      outputs_[i] = contexts_[first + i];
    }
    // Further noise words fill the last tile.
    const std::size_t contexts = last + 1 - first;
    step_.targets = round_up(contexts + count_.least, kTargetTile);
    const float share =
        -static_cast<float>(options_.negative) / static_cast<float>(step_.targets - contexts);
    for (float& total : totals) total *= share;
    for (std::size_t n = 0; n < count_.most; ++n) {
      std::ranges::copy(totals, weights_.data() + (contexts + n) * kCentres);
      outputs_[contexts + n] = noise[n];
    }
  }

  std::size_t window_;
  std::size_t span_;               // the tokens within reach of a step's centres
  NoiseCount count_;               // at first its greatest
  std::vector<Weights> nearness_;  // by place in the span, and 0 beyond it
  std::vector<float*> upcoming_;
  // By kept token.
  std::vector<std::int32_t> sentences_;
  std::vector<float*> centres_;
  std::vector<float*> contexts_;
};

}  // namespace

std::unique_ptr<Objective> skip_gram(const Course& course, Replica& input, Replica& output) {
  return std::make_unique<SkipGram>(course, input, output);
}

}  // namespace lexdrift::train
