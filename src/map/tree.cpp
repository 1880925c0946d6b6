#include "map/tree.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "lexdrift/base/matrix.hpp"

namespace lexdrift::map {
namespace {

using kernels::Mass;
constexpr std::size_t kLeaf = kernels::kForceLanes;

// A node acts as one mass where its diagonal is below this share of sqrt(1 + distance^2), which is
// the scale on which q changes.
constexpr float kOpening = 0.7F;

float square(float value) { return value * value; }

}  // namespace

void Tree::Box::add(const Box& other) {
  low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
  high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
}

Tree::Tree(std::size_t points) : order_(points), sorted_(round_up(points, kLeaf)) {
  std::iota(order_.begin(), order_.end(), 0);
  add_nodes(0, static_cast<std::uint32_t>(points));
  boxes_.resize(nodes_.size());
}

void Tree::add_nodes(std::uint32_t first, std::uint32_t end) {
  const std::size_t node = nodes_.size();
  nodes_.push_back({.first = first, .end = end});
  if (end - first > kLeaf) {
    const auto middle = static_cast<std::uint32_t>(first + round_up((end - first) / 2, kLeaf));
    add_nodes(first, middle);
    add_nodes(middle, end);
  } else {
    leaves_.push_back(node);
  }
  nodes_[node].after = static_cast<std::uint32_t>(nodes_.size());
}

void Tree::sort(std::span<const Point> points) {
  for (std::size_t n = 0; n < nodes_.size(); ++n) {
    if (is_leaf(n)) continue;
    const auto mine = std::span(order_).first(nodes_[n].end).subspan(nodes_[n].first);
    Box box{points[mine[0]], points[mine[0]]};
    for (const std::uint32_t i : mine) box.add({points[i], points[i]});
    const auto axis = box.high.x - box.low.x > box.high.y - box.low.y ? &Point::x : &Point::y;
    std::ranges::nth_element(mine, mine.begin() + (nodes_[n + 1].end - nodes_[n].first), {},
                             [&](std::uint32_t i) { return points[i].*axis; });
  }
}

void Tree::fit(std::span<const Point> points) {
  for (std::size_t n = nodes_.size(); n-- > 0;) {
    Node& node = nodes_[n];
    Box& box = boxes_[n];
    Mass sum;
    const auto add = [&](const Mass& mass) {
      sum = {sum.x + mass.x * mass.weight, sum.y + mass.y * mass.weight, sum.weight + mass.weight};
    };
    if (is_leaf(n)) {
      box = {points[order_[node.first]], points[order_[node.first]]};
      for (std::size_t i = node.first; i < node.end; ++i) {
        const Point point = points[order_[i]];
        add(sorted_[i] = {point.x, point.y, 1});
        box.add({point, point});
      }
    } else {
      const std::size_t second = nodes_[n + 1].after;
      add(nodes_[n + 1].centre);
      add(nodes_[second].centre);
      box = boxes_[n + 1];
      box.add(boxes_[second]);
    }
    node.centre = {sum.x / sum.weight, sum.y / sum.weight, sum.weight};
    const float diagonal = square(box.high.x - box.low.x) + square(box.high.y - box.low.y);
    node.nearest = diagonal / square(kOpening) - 1;
  }
}

double Tree::repel_leaf(std::size_t leaf, std::span<Point> pushes,
                        std::vector<Mass>& masses) const {
  const Box box = boxes_[leaf];
  std::size_t count = 0;
  for (std::size_t n = 0; n < nodes_.size();) {
    const Node& node = nodes_[n];
    const Mass centre = node.centre;
    const float distance = square(centre.x - std::clamp(centre.x, box.low.x, box.high.x)) +
                           square(centre.y - std::clamp(centre.y, box.low.y, box.high.y));
    if (count + kLeaf > masses.size()) masses.resize(2 * (count + kLeaf));
    if (distance > node.nearest) {
      masses[count++] = centre;
      n = node.after;
      continue;
    }
    if (is_leaf(n++)) {
      std::memcpy(&masses[count], &sorted_[node.first], kLeaf * sizeof(Mass));
      count += kLeaf;
    }
  }

  const Node& node = nodes_[leaf];
  kernels::Targets targets;
  for (std::size_t lane = 0; lane < kLeaf; ++lane) {
    targets.x[lane] = sorted_[node.first + lane].x;
    targets.y[lane] = sorted_[node.first + lane].y;
  }
  const kernels::Repulsion sums = kernels::repel(targets, std::span(masses).first(count));
  double total = 0;
  for (std::size_t lane = 0; lane < node.end - node.first; ++lane) {
    pushes[order_[node.first + lane]] = {sums.x[lane], sums.y[lane]};
    total += sums.q[lane] - 1;  // its q with itself
  }
  return total;
}

double Tree::repel(std::span<const Point> points, std::span<Point> pushes, Threads& threads) {
  constexpr std::size_t kLeavesAtOnce = 32;
  fit(points);
  std::vector<double> totals((leaves_.size() + kLeavesAtOnce - 1) / kLeavesAtOnce);
  threads.for_each(totals.size(), [&](std::size_t part, std::size_t /*thread*/) {
    thread_local std::vector<Mass> masses;
    const Range mine = share(leaves_.size(), part, totals.size());
    double total = 0;
    for (std::size_t i = mine.begin; i < mine.end; ++i) {
      total += repel_leaf(leaves_[i], pushes, masses);
    }
    totals[part] = total;
  });
  return std::accumulate(totals.begin(), totals.end(), 0.0);
}

}  // namespace lexdrift::map
