#include "lexdrift/kernels/forces.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/forces.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, kForceLanes> kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);
using Vector = hn::Vec<decltype(kTag)>;

HWY_INLINE Vector inverse_q(Vector dx, Vector dy) {
  return hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::Set(kTag, 1)));
}

HWY_INLINE void copy_others(const Links& links, std::size_t at, const Point* points,
                            std::span<Point> others) {
  const std::uint32_t* numbers = links.others + at;
  for (std::size_t i = 0; i < others.size(); i += kForceLanes) {
    __builtin_prefetch(links.weights + at + i);
#pragma GCC unroll 16
    for (std::size_t j = 0; j < kForceLanes; ++j) others[i + j] = points[numbers[i + j]];
  }
}

}  // namespace

void sum_repulsion(const Targets& targets, std::span<const Mass> masses, Repulsion& sums) {
  for (std::size_t lane = 0; lane < kForceLanes; lane += kLanes) {
    const Vector x = hn::Load(kTag, &targets.x[lane]);
    const Vector y = hn::Load(kTag, &targets.y[lane]);
    Vector sum_x = hn::Zero(kTag);
    Vector sum_y = hn::Zero(kTag);
    Vector sum_q = hn::Zero(kTag);
    for (const Mass& mass : masses) {
      const Vector dx = x - hn::Set(kTag, mass.x);
      const Vector dy = y - hn::Set(kTag, mass.y);
      const Vector q = hn::Set(kTag, 1) / inverse_q(dx, dy);
      const Vector weighted = q * hn::Set(kTag, mass.weight);
      sum_x = hn::MulAdd(weighted * q, dx, sum_x);
      sum_y = hn::MulAdd(weighted * q, dy, sum_y);
      sum_q += weighted;
    }
    hn::Store(sum_x, kTag, &sums.x[lane]);
    hn::Store(sum_y, kTag, &sums.y[lane]);
    hn::Store(sum_q, kTag, &sums.q[lane]);
  }
}

void sum_attraction(const Links& links, const Point* points, std::size_t first,
                    std::span<Point> pulls) {
  // Plain copies of whole points are faster than a gather for each coordinate. A batch is long, so
  // that its stores have reached the cache before they are loaded as vectors.
  constexpr std::size_t kBatch = 64 * kForceLanes;
  alignas(64) std::array<Point, kBatch> others;
  const std::size_t begin = links.starts[first];
  const std::size_t end = links.starts[first + pulls.size()];
  for (std::size_t row = first, at = begin; row < first + pulls.size(); ++row) {
    const Vector x = hn::Set(kTag, points[row].x);
    const Vector y = hn::Set(kTag, points[row].y);
    Vector sum_x = hn::Zero(kTag);
    Vector sum_y = hn::Zero(kTag);
    for (const std::size_t row_end = links.starts[row + 1]; at < row_end; at += kLanes) {
      const std::size_t place = (at - begin) % kBatch;
      if (place == 0)
        copy_others(links, at, points, std::span(others).first(std::min(kBatch, end - at)));
      if (at + kBatch < end) __builtin_prefetch(links.others + at + kBatch);
      Vector other_x;
      Vector other_y;
      hn::LoadInterleaved2(kTag, reinterpret_cast<const float*>(&others[place]), other_x, other_y);
      const Vector dx = x - other_x;
      const Vector dy = y - other_y;
      const Vector weighted = hn::LoadU(kTag, links.weights + at) / inverse_q(dx, dy);
      sum_x = hn::MulAdd(weighted, dx, sum_x);
      sum_y = hn::MulAdd(weighted, dy, sum_y);
    }
    pulls[row - first] = {hn::GetLane(hn::SumOfLanes(kTag, sum_x)),
                          hn::GetLane(hn::SumOfLanes(kTag, sum_y))};
  }
}

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(sum_repulsion);
HWY_EXPORT(sum_attraction);

Repulsion repel(const Targets& targets, std::span<const Mass> masses) {
  Repulsion sums;
  HWY_DYNAMIC_DISPATCH(sum_repulsion)(targets, masses, sums);
  return sums;
}

void attract(const Links& links, const Point* points, std::size_t first, std::span<Point> pulls) {
  HWY_DYNAMIC_DISPATCH(sum_attraction)(links, points, first, pulls);
}

}  // namespace lexdrift::kernels
#endif
