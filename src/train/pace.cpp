#include "lexdrift/train/pace.hpp"

#include <algorithm>
#include <cmath>

namespace lexdrift::train {
namespace {

// A high rate and long starting vectors make the most of a few epochs. Over many they fit the
// noise of a small text, and skip-gram scores better with gensim's own values.
constexpr double kAlpha = 0.04;
constexpr double kGentleAlpha = 0.025;
constexpr double kGentleStart = 1;
// At the base's own rate a slice forgets the base and fits its own noise: its vectors score worse,
// and a word that really changed stands out less.
constexpr double kSliceShareOfAlpha = 0.25;
// What counts is the rate times the epochs. With much less than this many epochs' worth of the
// base's rate, a slice's neighbours would be those of the base.
constexpr double kSliceEpochsOfAlpha = 0.6;

// Too little training leaves all vectors alike, which inflates FCS and CCS, and too much fits the
// noise. This gives 25 epochs for a million tokens, 7 for 30 million and 1 for 3 billion.
std::size_t epochs_for(std::uint64_t tokens) {
  constexpr double kTokensForOneEpoch = 2.5e9;
  constexpr double kMostEpochs = 60;
  const double epochs = std::pow(kTokensForOneEpoch / static_cast<double>(tokens + 1), 0.41);
  return static_cast<std::size_t>(std::min(std::ceil(epochs), kMostEpochs));
}

// From 0 at up to 10 epochs, to 1 at 25 or more.
double gentleness(std::size_t epochs) {
  return std::clamp((static_cast<double>(epochs) - 10) / 15, 0.0, 1.0);
}

}  // namespace

Paces choose_paces(const Options& options, std::uint64_t corpus_tokens,
                   std::span<const std::uint64_t> slice_tokens) {
  const bool has_base = options.has_base(slice_tokens.size());
  // Without a base, the smallest slice has to learn everything from its own text.
  const std::uint64_t tokens = has_base ? corpus_tokens : std::ranges::min(slice_tokens);
  const std::size_t epochs = options.epochs.value_or(epochs_for(tokens));
  // Several slices without a base need the high rate, or the thin ones would be less trained than
  // the others, and CCS would follow their size.
  const bool one_text = has_base || slice_tokens.size() == 1;
  const double gentle = one_text && options.model == Model::kSkipGram ? gentleness(epochs) : 0;
  const Pace base{epochs, options.alpha.value_or(std::lerp(kAlpha, kGentleAlpha, gentle)),
                  std::lerp(kStart, kGentleStart, gentle)};
  const double share =
      std::min(kSliceShareOfAlpha, kSliceEpochsOfAlpha / static_cast<double>(epochs));
  const double slice_alpha = has_base ? share * options.alpha.value_or(kAlpha) : base.alpha;
  return {base,
          {options.slice_epochs.value_or(epochs), options.slice_alpha.value_or(slice_alpha),
           base.start, has_base}};
}

}  // namespace lexdrift::train
