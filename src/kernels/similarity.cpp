#include "lexdrift/kernels/similarity.hpp"

#include <algorithm>
#include <array>
#include <cmath>

// This target has VNNI, which multiplies and adds in one instruction.
#define HWY_WANT_AVX3_DL
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/similarity.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lexdrift::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int32_t, kGroupVectors>;
using Vector = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

// The sums of a tile stay in registers: 16 of AVX-512's 32, or 8 of the others' 16.
constexpr std::size_t kTileRows = 4;
constexpr std::size_t kTileVectors = kLanes == 16 ? 4 : 2;

// Adds to each lane the products of its two 16-bit halves in `a` and `b`.
HWY_INLINE Vector add_pair_products(Vector a, Vector b, Vector sum) {
#if HWY_TARGET == HWY_SCALAR
  const auto low = [](Vector v) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(v)); };
  return sum + low(a) * low(b) + hn::ShiftRight<16>(a) * hn::ShiftRight<16>(b);
#elif HWY_TARGET == HWY_AVX3_DL
  // Highway 1.0 neither uses it nor enables its intrinsic.
  asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
  return sum;
#else
  const hn::Repartition<std::int16_t, Tag> halves;
  Vector odd = hn::Zero(kTag);
  const Vector even = hn::ReorderWidenMulAccumulate(kTag, hn::BitCast(halves, a),
                                                    hn::BitCast(halves, b), hn::Zero(kTag), odd);
  return sum + hn::RearrangeToOddPlusEven(even, odd);
#endif
}

HWY_INLINE std::uint64_t bits_above(Vector scores, Vector floors) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kTag, hn::Gt(scores, floors), bytes.data());
  return bytes[0] | std::uint64_t{bytes[1]} << 8;
}

HWY_INLINE const std::int32_t* packed_vector(const std::int32_t* first, std::size_t index,
                                             std::size_t pairs) {
  return first + index / kGroupVectors * kGroupVectors * pairs + index % kGroupVectors;
}

HWY_INLINE void score_tile(const Panel& panel, std::size_t row, std::size_t column) {
  const std::size_t pairs = panel.pairs;
  const std::int32_t* rows = packed_vector(panel.rows, row, pairs);
  Vector sums[kTileRows][kTileVectors];
  for (auto& line : sums) std::fill_n(line, kTileVectors, hn::Zero(kTag));

  for (std::size_t at = 0; at < pairs * kGroupVectors; at += kGroupVectors) {
    Vector columns[kTileVectors];
    for (std::size_t v = 0; v < kTileVectors; ++v) {
      columns[v] = hn::Load(kTag, packed_vector(panel.columns, column + v * kLanes, pairs) + at);
    }
    for (std::size_t r = 0; r < kTileRows; ++r) {
      const Vector pair = hn::Set(kTag, rows[at + r]);
      for (std::size_t v = 0; v < kTileVectors; ++v) {
        sums[r][v] = add_pair_products(pair, columns[v], sums[r][v]);
      }
    }
  }

  HWY_UNROLL(4)
  for (std::size_t r = 0; r < kTileRows; ++r) {
    const Vector row_floor = hn::Set(kTag, panel.row_floors[row + r]);
    std::uint64_t above_row = 0;
    std::uint64_t above_column = 0;
    HWY_UNROLL(4)
    for (std::size_t v = 0; v < kTileVectors; ++v) {
      const std::size_t c = column + v * kLanes;
      hn::StoreU(sums[r][v], kTag, panel.scores + (row + r) * kPanelColumns + c);
      above_row |= bits_above(sums[r][v], row_floor) << c;
      above_column |= bits_above(sums[r][v], hn::LoadU(kTag, panel.column_floors + c)) << c;
    }
    panel.above_row_floor[row + r] |= above_row;
    panel.above_column_floor[row + r] |= above_column;
  }
}

}  // namespace

void panel_scores(const Panel& shared) {
  const Panel panel = shared;  // a copy, which the stores below cannot alias
  std::fill_n(panel.above_row_floor, panel.row_count, 0);
  std::fill_n(panel.above_column_floor, panel.row_count, 0);
  for (std::size_t column = 0; column < kPanelColumns; column += kTileVectors * kLanes) {
    for (std::size_t row = 0; row < panel.row_count; row += kTileRows) {
      score_tile(panel, row, column);
    }
  }
}

// Bisection by counting has no branches that depend on single scores, which makes it much faster
// than std::nth_element here.
std::int32_t bisect_scores(std::span<const std::int32_t> scores, std::size_t k,
                           std::int32_t precision) {
  // The last vector overlaps the one before, unless the scores are fewer than its lanes.
  const std::size_t whole = scores.size() / kLanes * kLanes;
  std::array<std::int32_t, kLanes> few;
  const bool overlaps = whole != 0;
  for (std::size_t i = 0; !overlaps && i < kLanes; ++i) {
    few[kLanes - 1 - i] = scores[std::min(i, scores.size() - 1)];
  }
  const Vector last = hn::LoadU(kTag, overlaps ? &scores[scores.size() - kLanes] : few.data());
  const auto repeated = hn::FirstN(kTag, kLanes - (scores.size() - whole));

  Vector least = last;
  Vector most = last;
  for (std::size_t i = 0; i < whole; i += kLanes) {
    least = hn::Min(least, hn::LoadU(kTag, &scores[i]));
    most = hn::Max(most, hn::LoadU(kTag, &scores[i]));
  }
  std::int64_t low = hn::GetLane(hn::MinOfLanes(kTag, least));
  std::int64_t high = hn::GetLane(hn::MaxOfLanes(kTag, most));
  while (high - low > precision) {
    const auto middle = static_cast<std::int32_t>((low + high + 1) >> 1);
    const Vector below = hn::Set(kTag, middle - 1);
    std::size_t count = hn::CountTrue(kTag, hn::AndNot(repeated, hn::Gt(last, below)));
    for (std::size_t i = 0; i < whole; i += kLanes) {
      count += hn::CountTrue(kTag, hn::Gt(hn::LoadU(kTag, &scores[i]), below));
    }
    if (count - k <= 1) return middle;
    low = count > k ? middle : low;
    high = count > k ? high : middle - 1;
  }
  return static_cast<std::int32_t>(low);
}

double round_values(std::span<const float> values, double scale, std::int16_t* rounded) {
  double square = 0;
  std::size_t i = 0;
#if HWY_HAVE_FLOAT64 && HWY_TARGET != HWY_SCALAR
  const hn::ScalableTag<double> wide;
  const hn::Rebind<float, decltype(wide)> narrow;
  const hn::Rebind<std::int32_t, decltype(wide)> integers;
  const hn::Rebind<std::int16_t, decltype(wide)> shorts;
  auto squares = hn::Zero(wide);
  for (; i + hn::Lanes(wide) <= values.size(); i += hn::Lanes(wide)) {
    const auto exact = hn::PromoteTo(wide, hn::LoadU(narrow, &values[i])) * hn::Set(wide, scale);
    const auto near = hn::Round(exact);
    hn::StoreU(hn::DemoteTo(shorts, hn::DemoteTo(integers, near)), shorts, rounded + i);
    squares = hn::MulAdd(exact - near, exact - near, squares);
  }
  square = hn::GetLane(hn::SumOfLanes(wide, squares));
#endif
  for (; i < values.size(); ++i) {
    const double exact = values[i] * scale;
    rounded[i] = static_cast<std::int16_t>(std::nearbyint(exact));
    square += (exact - rounded[i]) * (exact - rounded[i]);
  }
  return std::sqrt(square);
}

double wide_dot(const float* a, const float* b, std::size_t size) {
  double total = 0;
  std::size_t i = 0;
#if HWY_HAVE_FLOAT64
  const hn::ScalableTag<double> wide;
  const hn::Rebind<float, decltype(wide)> narrow;
  const std::size_t lanes = hn::Lanes(wide);
  const auto load = [&](const float* from) { return hn::PromoteTo(wide, hn::LoadU(narrow, from)); };
  auto even = hn::Zero(wide);
  auto odd = hn::Zero(wide);
  for (; i + 2 * lanes <= size; i += 2 * lanes) {
    even = hn::MulAdd(load(a + i), load(b + i), even);
    odd = hn::MulAdd(load(a + i + lanes), load(b + i + lanes), odd);
  }
  if (i + lanes <= size) {
    even = hn::MulAdd(load(a + i), load(b + i), even);
    i += lanes;
  }
  total = hn::GetLane(hn::SumOfLanes(wide, even + odd));
#endif
  for (; i < size; ++i) total += static_cast<double>(a[i]) * b[i];
  return total;
}

}  // namespace lexdrift::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lexdrift::kernels {

HWY_EXPORT(panel_scores);
HWY_EXPORT(bisect_scores);
HWY_EXPORT(round_values);
HWY_EXPORT(wide_dot);

void score_panel(const Panel& panel) { HWY_DYNAMIC_DISPATCH(panel_scores)(panel); }

std::int32_t reached_by(std::span<const std::int32_t> scores, std::size_t k,
                        std::int32_t precision) {
  return HWY_DYNAMIC_DISPATCH(bisect_scores)(scores, k, precision);
}

double round_scaled(std::span<const float> values, double scale, std::int16_t* rounded) {
  return HWY_DYNAMIC_DISPATCH(round_values)(values, scale, rounded);
}

double dot(std::span<const float> a, std::span<const float> b) {
  return HWY_DYNAMIC_DISPATCH(wide_dot)(a.data(), b.data(), a.size());
}

}  // namespace lexdrift::kernels
#endif
