#include "lexdrift/kernels/changes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/changes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, 16> kTag;
using Vector = hn::Vec<decltype(kTag)>;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
// The directions that one pass over a vector has registers for.
constexpr std::size_t kPass = 8;

// The extent of the vector whose pieces `piece(k)` returns. `visit(k, values)` sees each once.
template <class Piece, class Visit>
HWY_INLINE Extent extent_of(const Piece& piece, const Visit& visit, const float* directions,
                            std::size_t stride) {
  Extent extent;
  Vector squared = hn::Zero(kTag);
#pragma GCC unroll 2
  for (std::size_t first = 0; first < kDirections; first += kPass) {
    Vector sums[kPass];
    for (Vector& sum : sums) sum = hn::Zero(kTag);
    for (std::size_t k = 0; k < stride; k += kLanes) {
      const Vector values = piece(k);
      if (first == 0) {
        squared = hn::MulAdd(values, values, squared);
        visit(k, values);
      }
#pragma GCC unroll 8
      for (std::size_t j = 0; j < kPass; ++j) {
        sums[j] =
            hn::MulAdd(values, hn::LoadU(kTag, directions + (first + j) * stride + k), sums[j]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t j = 0; j < kPass; ++j) {
      extent.along[first + j] = hn::GetLane(hn::SumOfLanes(kTag, sums[j]));
    }
  }
  extent.squared = hn::GetLane(hn::SumOfLanes(kTag, squared));
  return extent;
}

Extent extent(const float* vector, const float* directions, std::size_t stride) {
  return extent_of([&](std::size_t k) HWY_ATTR { return hn::LoadU(kTag, vector + k); },
                   [](std::size_t /*k*/, Vector /*values*/) HWY_ATTR {}, directions, stride);
}

Extent add_difference(float* sum, const float* copy, const float* original, const float* directions,
                      std::size_t stride) {
  const auto difference = [&](std::size_t k) HWY_ATTR {
    return hn::Sub(hn::LoadU(kTag, copy + k), hn::LoadU(kTag, original + k));
  };
  const auto add_to_sum = [&](std::size_t k, Vector values) HWY_ATTR {
    hn::StoreU(hn::Add(hn::LoadU(kTag, sum + k), values), kTag, sum + k);
  };
  return extent_of(difference, add_to_sum, directions, stride);
}

void add(float* sum, const float* addend, std::size_t stride) {
  for (std::size_t k = 0; k < stride; k += kLanes) {
    hn::StoreU(hn::Add(hn::LoadU(kTag, sum + k), hn::LoadU(kTag, addend + k)), kTag, sum + k);
  }
}

void add_combination(float* row, float scale, const float* vector, const Coordinates& amounts,
                     const float* directions, std::size_t stride) {
  for (std::size_t first = 0; first < kDirections; first += kPass) {
    const Vector share = hn::Set(kTag, first == 0 ? scale : 0);
    Vector factors[kPass];
    for (std::size_t j = 0; j < kPass; ++j) factors[j] = hn::Set(kTag, amounts[first + j]);
    for (std::size_t k = 0; k < stride; k += kLanes) {
      Vector sum = hn::Mul(share, hn::LoadU(kTag, vector + k));
#pragma GCC unroll 8
      for (std::size_t j = 0; j < kPass; ++j) {
        sum = hn::MulAdd(factors[j], hn::LoadU(kTag, directions + (first + j) * stride + k), sum);
      }
      hn::StoreU(hn::Add(hn::LoadU(kTag, row + k), sum), kTag, row + k);
    }
  }
}

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(extent);
HWY_EXPORT(add_difference);
HWY_EXPORT(add);
HWY_EXPORT(add_combination);

Extent extent(const float* vector, const float* directions, std::size_t stride) {
  return HWY_DYNAMIC_DISPATCH(extent)(vector, directions, stride);
}

Extent add_difference(float* sum, const float* copy, const float* original, const float* directions,
                      std::size_t stride) {
  return HWY_DYNAMIC_DISPATCH(add_difference)(sum, copy, original, directions, stride);
}

void add(float* sum, const float* addend, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(add)(sum, addend, stride);
}

void add_combination(float* row, float scale, const float* vector, const Coordinates& amounts,
                     const float* directions, std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(add_combination)(row, scale, vector, amounts, directions, stride);
}

}  // namespace lexdrift::kernels
#endif
