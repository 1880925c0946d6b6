#include "lexdrift/kernels/sgns.hpp"

#include <algorithm>
#include <type_traits>

#include "lexdrift/base/matrix.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/sgns.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

// AVX-512 has 32 registers. The others have room for half its tile of sums, and for one column of
// centres with their changes rather than three.
constexpr std::size_t kTileTargets = kLanes == 16 ? 4 : 2;
constexpr std::size_t kTileColumns = kLanes == 16 ? 3 : 1;
static_assert(kTargetTile % kTileTargets == 0);

// With kCount == kLanes, lane i of the result is the sum of the lanes of sums[i].
template <std::size_t kCount, class V>
HWY_INLINE V fold(const V* sums) {
  if constexpr (kCount == 1) {
    return sums[0];
  } else if constexpr (kLanes == 8) {
    // AVX2 shuffles cheaply only within a register's halves, so they are crossed once, at the end.
    const V low = fold<kCount / 2>(sums);
    const V high = fold<kCount / 2>(sums + kCount / 2);
    if constexpr (kCount == 8) {
      return hn::Add(ConcatLowerLower(kTag, high, low), ConcatUpperUpper(kTag, high, low));
    } else {
      const hn::Repartition<std::conditional_t<kCount == 2, hn::TFromV<V>, double>, Tag> parts;
      const auto a = BitCast(parts, low);
      const auto b = BitCast(parts, high);
      return hn::Add(BitCast(kTag, InterleaveLower(parts, a, b)),
                     BitCast(kTag, InterleaveUpper(parts, a, b)));
    }
  } else {
    const V low = fold<kCount / 2>(sums);
    const V high = fold<kCount / 2>(sums + kCount / 2);
    return hn::Add(ConcatEven(kTag, high, low), ConcatOdd(kTag, high, low));
  }
}

// The scores of kTileTargets targets from `first` on.
template <bool kShared>
HWY_INLINE void score_tile(const Step& step, std::size_t first, float* const* upcoming) {
  constexpr std::size_t kPairs = kTileTargets * kCentres;
  constexpr std::size_t kSharers = kShared ? kCentres : 1;
  const float* centre_rows[kCentres];
  const float* rows[kPairs / kSharers];
  for (std::size_t c = 0; c < kCentres; ++c) centre_rows[c] = step.centres[c];
#pragma GCC unroll 16
  for (std::size_t r = 0; r < kPairs / kSharers; ++r) {
    rows[r] = step.outputs[first * kCentres / kSharers + r];
  }
  Vector sums[kPairs];
  for (Vector& sum : sums) sum = hn::Zero(kTag);
  const auto add_column = [&](std::size_t k) HWY_ATTR {
    Vector shared[kTileTargets];
#pragma GCC unroll 4
    for (std::size_t t = 0; t < kTileTargets; ++t) shared[t] = hn::Load(kTag, rows[t] + k);
#pragma GCC unroll 4
    for (std::size_t c = 0; c < kCentres; ++c) {
      const Vector centre = hn::Load(kTag, centre_rows[c] + k);
      HWY_FENCE;  // or the compiler loads it anew for each target
#pragma GCC unroll 4
      for (std::size_t t = 0; t < kTileTargets; ++t) {
        const std::size_t pair = t * kCentres + c;
        const Vector target = kShared ? shared[t] : hn::Load(kTag, rows[pair / kSharers] + k);
        sums[pair] = hn::MulAdd(target, centre, sums[pair]);
      }
    }
  };
  const std::size_t width = round_up(step.dim, kLanes);
  std::size_t k = 0;
  for (; k + kLineFloats <= width; k += kLineFloats) {
    for (std::size_t t = 0; t < kTileTargets; ++t) __builtin_prefetch(upcoming[t] + k, 0, 2);
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < kLineFloats; lane += kLanes) add_column(k + lane);
  }
  for (; k < width; k += kLanes) add_column(k);
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kPairs; i += kLanes) {
    hn::StoreU(fold<kLanes>(sums + i), kTag, step.scores + first * kCentres + i);
  }
}

// The gradients of so many pairs' costs by their scores, times minus the rate. It is a loop of its
// own so that the long chains of the exponentials overlap.
HWY_INLINE void find_gradients(const float* scores, const float* weights, std::size_t pairs,
                               float rate, float* gradients) {
  for (std::size_t i = 0; i < pairs; i += kLanes) {
    const Vector weight = hn::LoadU(kTag, weights + i);
    const Vector margin = hn::Xor(hn::LoadU(kTag, scores + i), hn::And(weight, hn::SignBit(kTag)));
    // Beyond 20 the sigmoid is 0 or 1 to float precision, and exp would head for denormals.
    const Vector odds = hn::Exp(kTag, hn::Clamp(margin, hn::Set(kTag, -20), hn::Set(kTag, 20)));
    hn::Store(hn::Div(hn::Mul(weight, hn::Set(kTag, rate)), hn::Add(hn::Set(kTag, 1), odds)), kTag,
              gradients + i);
  }
}

// Applies the gradients to kColumns vectors of every row, from float `k` on. The centres and their
// changes stay in registers while the output rows stream past.
template <bool kShared, std::size_t kColumns>
HWY_INLINE void update_columns(float* const* centre_rows, float* const* outputs,
                               std::size_t targets, const float* gradients, std::size_t k) {
  float* own[kCentres];
  for (std::size_t c = 0; c < kCentres; ++c) own[c] = centre_rows[c] + k;
  Vector centres[kCentres][kColumns];
  Vector changes[kCentres][kColumns];
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kCentres * kColumns; ++i) {
    const std::size_t c = i / kColumns;
    const std::size_t j = i % kColumns;
    centres[c][j] = hn::Load(kTag, own[c] + j * kLanes);
    changes[c][j] = hn::Zero(kTag);
  }
  constexpr std::size_t kSharers = kShared ? kCentres : 1;
  for (std::size_t t = 0; t < targets; ++t) {
    float* rows[kCentres / kSharers];
#pragma GCC unroll 4
    for (std::size_t r = 0; r < kCentres / kSharers; ++r) rows[r] = *outputs++ + k;
#pragma GCC unroll 4
    for (std::size_t first = 0; first < kCentres; first += kSharers) {
      float* row = rows[first / kSharers];
      Vector factors[kSharers];
#pragma GCC unroll 4
      for (std::size_t s = 0; s < kSharers; ++s) {
        factors[s] = hn::Set(kTag, gradients[t * kCentres + first + s]);
      }
#pragma GCC unroll 4
      for (std::size_t j = 0; j < kColumns; ++j) {
        const Vector before = hn::Load(kTag, row + j * kLanes);
        Vector after = before;
#pragma GCC unroll 4
        for (std::size_t s = 0; s < kSharers; ++s) {
          changes[first + s][j] = hn::MulAdd(factors[s], before, changes[first + s][j]);
          after = hn::MulAdd(factors[s], centres[first + s][j], after);
        }
        hn::Store(after, kTag, row + j * kLanes);
      }
    }
  }
  // Loading again keeps both changes where two centres are the same word.
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kCentres * kColumns; ++i) {
    float* at = own[i / kColumns] + i % kColumns * kLanes;
    hn::Store(hn::Add(hn::Load(kTag, at), changes[i / kColumns][i % kColumns]), kTag, at);
  }
}

template <bool kShared>
HWY_INLINE void run_step(const Step& step) {
  // So many targets' rows are still in the first-level cache when the update comes to them.
  constexpr std::size_t kBatch = kShared ? 32 : 8;
  HWY_ALIGN float gradients[kBatch * kCentres];
  std::size_t fetched = 0;
  for (std::size_t first = 0; first < step.targets; first += kBatch) {
    const std::size_t targets = std::min(kBatch, step.targets - first);
    for (std::size_t t = 0; t < targets; t += kTileTargets) {
      float* upcoming[kTileTargets];
      for (float*& row : upcoming) {
        row = fetched < step.upcoming.size() ? step.upcoming[fetched++] : step.centres[0];
      }
      score_tile<kShared>(step, first + t, upcoming);
    }
    find_gradients(step.scores + first * kCentres, step.weights + first * kCentres,
                   targets * kCentres, step.rate, gradients);
    float* const* outputs = step.outputs + (kShared ? first : first * kCentres);
    const std::size_t width = round_up(step.dim, kLanes);
    std::size_t k = 0;
    // One vector left over would wait on its own sums, so 4 are taken as 2 and 2.
    for (; k + kTileColumns * kLanes <= width && (kTileColumns == 1 || width - k != 4 * kLanes);
         k += kTileColumns * kLanes) {
      update_columns<kShared, kTileColumns>(step.centres, outputs, targets, gradients, k);
    }
    if constexpr (kTileColumns > 1) {
      for (; k + 2 * kLanes <= width; k += 2 * kLanes) {
        update_columns<kShared, 2>(step.centres, outputs, targets, gradients, k);
      }
      if (k < width) update_columns<kShared, 1>(step.centres, outputs, targets, gradients, k);
    }
  }
}

}  // namespace

void shared_step(const Step& step) { run_step<true>(step); }
void own_step(const Step& step) { run_step<false>(step); }

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(shared_step);
HWY_EXPORT(own_step);

void step_on_shared_rows(const Step& step) { HWY_DYNAMIC_DISPATCH(shared_step)(step); }
void step_on_own_rows(const Step& step) { HWY_DYNAMIC_DISPATCH(own_step)(step); }

}  // namespace lexdrift::kernels
#endif
