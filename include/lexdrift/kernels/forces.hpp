#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// The forces of t-SNE in a plane. With d a difference of two positions, q is 1 / (1 + |d|^2).
namespace lexdrift::kernels {

struct Point {
  float x = 0;
  float y = 0;
};

// A point, or the centre of several.
struct Mass {
  float x = 0;
  float y = 0;
  float weight = 0;
};

// The floats of the widest vector register.
inline constexpr std::size_t kForceLanes = 16;

struct alignas(64) Targets {
  std::array<float, kForceLanes> x;
  std::array<float, kForceLanes> y;
};

// For each target, sums over the masses: of weight q^2 d, and of weight q.
struct alignas(64) Repulsion {
  std::array<float, kForceLanes> x;
  std::array<float, kForceLanes> y;
  std::array<float, kForceLanes> q;
};

Repulsion repel(const Targets& targets, std::span<const Mass> masses);

// A sparse matrix. Each row is padded with weight 0 to a multiple of kForceLanes.
struct Links {
  const std::size_t* starts = nullptr;  // of each row, and the end of the last
  const std::uint32_t* others = nullptr;
  const float* weights = nullptr;
};

// For the rows from `first` on, as many as fill `pulls`: the sum of weight q d over their links.
void attract(const Links& links, const Point* points, std::size_t first, std::span<Point> pulls);

}  // namespace lexdrift::kernels
