#include "fma_peak.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fma_peak.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace peak::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The sums settle near 1, so their mean keeps the compiler from dropping them and changes nothing.
double spin(float half) {
  constexpr int kChains = 12;  // more than the multiply-adds that a core has in flight
  constexpr int kTurns = 10'000;
  const hn::ScalableTag<float> tag;
  hn::Vec<decltype(tag)> sums[kChains];
  for (int i = 0; i < kChains; ++i) sums[i] = hn::Set(tag, half * static_cast<float>(i));
  const auto factor = hn::Set(tag, half);
  for (int turn = 0; turn < kTurns; ++turn) {
#pragma GCC unroll 12
    for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  auto total = hn::Zero(tag);
#pragma GCC unroll 12
  for (const auto& sum : sums) total = hn::Add(total, sum);
  return 2.0 * kTurns * hn::GetLane(hn::SumOfLanes(tag, total));
}

}  // namespace peak::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace peak {
HWY_EXPORT(spin);
double dispatch() { return HWY_DYNAMIC_DISPATCH(spin)(0.5F); }
}  // namespace peak

double spin_multiply_adds() { return peak::dispatch(); }
#endif
