#include "lexdrift/kernels/changes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/changes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

// The extent of the vector whose pieces `piece(k)` returns.
template <class Piece>
HWY_INLINE Extent extent_of(const Piece& piece, const float* direction, std::size_t stride) {
  auto along = hn::Zero(kTag);
  auto squared = hn::Zero(kTag);
  for (std::size_t k = 0; k < stride; k += kLanes) {
    const auto values = piece(k);
    along = hn::MulAdd(values, hn::LoadU(kTag, direction + k), along);
    squared = hn::MulAdd(values, values, squared);
  }
  return {hn::GetLane(hn::SumOfLanes(kTag, along)), hn::GetLane(hn::SumOfLanes(kTag, squared))};
}

Extent add_difference(float* sum, const float* copy, const float* original, const float* direction,
                      std::size_t stride) {
  const auto difference = [&](std::size_t k) HWY_ATTR {
    const auto values = hn::Sub(hn::LoadU(kTag, copy + k), hn::LoadU(kTag, original + k));
    hn::StoreU(hn::Add(hn::LoadU(kTag, sum + k), values), kTag, sum + k);
    return values;
  };
  return extent_of(difference, direction, stride);
}

void add(float* sum, const float* addend, std::size_t stride) {
  for (std::size_t k = 0; k < stride; k += kLanes) {
    hn::StoreU(hn::Add(hn::LoadU(kTag, sum + k), hn::LoadU(kTag, addend + k)), kTag, sum + k);
  }
}

Extent extent(const float* vector, const float* direction, std::size_t stride) {
  const auto piece = [&](std::size_t k) HWY_ATTR { return hn::LoadU(kTag, vector + k); };
  return extent_of(piece, direction, stride);
}

void add_scaled(float* row, float a, const float* x, float b, const float* y, std::size_t stride) {
  for (std::size_t k = 0; k < stride; k += kLanes) {
    const auto part =
        hn::MulAdd(hn::Set(kTag, a), hn::LoadU(kTag, x + k), hn::LoadU(kTag, row + k));
    hn::StoreU(hn::MulAdd(hn::Set(kTag, b), hn::LoadU(kTag, y + k), part), kTag, row + k);
  }
}

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(add_difference);
HWY_EXPORT(add);
HWY_EXPORT(extent);
HWY_EXPORT(add_scaled);

Extent add_difference(float* sum, const float* copy, const float* original, const float* direction,
                      std::size_t stride) {
  return HWY_DYNAMIC_DISPATCH(add_difference)(sum, copy, original, direction, stride);
}

void add(float* sum, const float* addend, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(add)(sum, addend, stride);
}

Extent extent(const float* vector, const float* direction, std::size_t stride) {
  return HWY_DYNAMIC_DISPATCH(extent)(vector, direction, stride);
}

void add_scaled(float* row, float a, const float* x, float b, const float* y, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(row, a, x, b, y, stride);
}

}  // namespace lexdrift::kernels
#endif
