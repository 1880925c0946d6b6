#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lexdrift/base/matrix.hpp"

namespace lexdrift::train {

enum class Model { kSkipGram, kStructured };
enum class Regime { kBase, kChain, kIndependent };
enum class ChainOrder { kNewestFirst, kOldestFirst };
enum class ChainStart { kBase, kScratch };

inline constexpr std::size_t kMaxDim = 4096;
inline constexpr std::size_t kMaxWindow = 50;
inline constexpr std::size_t kMaxNegative = 100;

struct Options {
  Model model = Model::kSkipGram;
  Regime regime = Regime::kBase;
  ChainOrder chain_order = ChainOrder::kNewestFirst;  // --chain-order newest-first|oldest-first
  ChainStart chain_start = ChainStart::kBase;         // --chain-start base|scratch
  std::size_t dim = 200;
  std::size_t window = 5;
  std::size_t negative = 5;
  double sample = 1e-4;                     // 0 keeps every token
  std::optional<double> alpha;              // unset is `auto`
  std::optional<std::size_t> epochs;        // unset is `auto`
  std::optional<double> slice_alpha;        // where a slice starts from a trained model
  std::optional<std::size_t> slice_epochs;  // likewise; both are `auto` when unset
  std::uint64_t seed = 1;

  // Output vectors a word.
  std::size_t positions() const { return model == Model::kStructured ? 2 * window : 1; }

  // Of both layers for so many words, in memory.
  std::uint64_t model_bytes(std::uint64_t words) const {
    return words * (1 + positions()) * round_up(dim, kLineFloats) * sizeof(float);
  }

  // Whether a run of so many slices trains a model of the whole corpus first.
  bool has_base(std::size_t slices) const {
    return slices > 1 && (regime == Regime::kBase ||
                          (regime == Regime::kChain && chain_start == ChainStart::kBase));
  }
};

}  // namespace lexdrift::train
