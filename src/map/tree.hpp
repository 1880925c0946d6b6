#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/kernels/forces.hpp"

namespace lexdrift::map {

using kernels::Point;

// Sums the repulsion among all points as Barnes and Hut do, on a k-d tree. A leaf's points fill a
// vector register and walk the tree together.
class Tree {
 public:
  explicit Tree(std::size_t points);

  // Deals the points to the leaves. After they have moved the sums are still right, but slower.
  void sort(std::span<const Point> points);

  // Gives each point its sum of q^2 d, and returns the sum of q over all ordered pairs.
  double repel(std::span<const Point> points, std::span<Point> pushes, Threads& threads);

 private:
  struct Box {
    Point low;
    Point high;

    void add(const Box& other);
  };
  // A node stands before its two subtrees.
  struct Node {
    kernels::Mass centre;
    float nearest = 0;        // the squared distance from which its centre stands for it
    std::uint32_t after = 0;  // the first node that is not below it
    std::uint32_t first = 0;  // its points, in `order_`
    std::uint32_t end = 0;
  };

  void add_nodes(std::uint32_t first, std::uint32_t end);
  bool is_leaf(std::size_t node) const { return nodes_[node].after == node + 1; }
  void fit(std::span<const Point> points);
  double repel_leaf(std::size_t leaf, std::span<Point> pushes,
                    std::vector<kernels::Mass>& masses) const;

  std::vector<Node> nodes_;
  std::vector<Box> boxes_;  // by node
  std::vector<std::size_t> leaves_;
  std::vector<std::uint32_t> order_;
  std::vector<kernels::Mass> sorted_;  // the points in that order, padded to whole leaves
};

}  // namespace lexdrift::map
