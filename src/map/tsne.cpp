#include "lexdrift/map/tsne.hpp"

#include <algorithm>
#include <cmath>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/stop.hpp"
#include "map/affinities.hpp"
#include "map/start.hpp"
#include "map/tree.hpp"

namespace lexdrift::map {
namespace {

// The schedule of openTSNE's defaults.
constexpr int kExaggeratedSteps = 250;
constexpr int kAllSteps = 750;
constexpr float kExaggeration = 12;
constexpr float kMomentum = 0.8F;
constexpr float kLongestStep = 5;

constexpr int kStepsBetweenSorts = 8;
constexpr std::size_t kPointsAtOnce = 512;

// How one coordinate moves. Its gain grows while the slope keeps its sign.
struct Motion {
  float speed = 0;
  float gain = 1;

  void accelerate(float slope) {
    gain = (slope > 0) != (speed > 0) ? gain + 0.2F : gain * 0.8F + 0.01F;
    speed = kMomentum * speed - gain * slope;
  }
};

class Descent {
 public:
  Descent(std::vector<Point> start, const Affinities& affinities)
      : links_(affinities.links()),
        points_(std::move(start)),
        moved_(points_.size()),
        pushes_(points_.size()),
        motions_(2 * points_.size()),
        tree_(points_.size()) {}

  void step(int number, Threads& threads) {
    if (number % kStepsBetweenSorts == 0) tree_.sort(points_);
    const double all_q = tree_.repel(points_, pushes_, threads);
    const float exaggeration = number < kExaggeratedSteps ? kExaggeration : 1;
    const std::size_t parts = (points_.size() + kPointsAtOnce - 1) / kPointsAtOnce;
    threads.for_each(parts, [&](std::size_t part, std::size_t /*thread*/) {
      move(share(points_.size(), part, parts), static_cast<float>(1 / (all_q * exaggeration)));
    });
    points_.swap(moved_);
  }

  const std::vector<Point>& points() const { return points_; }

 private:
  // The learning rate is the number of points over the exaggeration, which so weakens the pushes.
  void move(Range range, float push_factor) {
    const auto rate = static_cast<float>(points_.size());
    kernels::attract(links_, points_.data(), range.begin,
                     std::span(moved_).subspan(range.begin, range.size()));
    for (std::size_t i = range.begin; i < range.end; ++i) {
      const Point pull = moved_[i];
      Motion& x = motions_[2 * i];
      Motion& y = motions_[2 * i + 1];
      x.accelerate(rate * (pull.x - push_factor * pushes_[i].x));
      y.accelerate(rate * (pull.y - push_factor * pushes_[i].y));
      const float length = std::sqrt(x.speed * x.speed + y.speed * y.speed);
      if (length > kLongestStep) {
        x.speed *= kLongestStep / length;
        y.speed *= kLongestStep / length;
      }
      moved_[i] = {points_[i].x + x.speed, points_[i].y + y.speed};
    }
  }

  kernels::Links links_;
  std::vector<Point> points_;
  std::vector<Point> moved_;
  std::vector<Point> pushes_;
  std::vector<Motion> motions_;
  Tree tree_;
};

}  // namespace

std::size_t neighbours_needed(std::size_t vectors, double perplexity) {
  return std::min(vectors - 1, static_cast<std::size_t>(3 * perplexity));
}

std::vector<float> tsne(const Matrix& vectors, std::span<const Near> neighbours, double perplexity,
                        std::uint64_t seed, Threads& threads) {
  const std::size_t rows = vectors.rows();
  std::vector<float> positions(2 * rows);
  if (rows < 2) return positions;
  const double reachable = std::clamp(static_cast<double>(rows - 1) / 3, 1.0, perplexity);
  const Affinities affinities(neighbours, rows, reachable, threads);
  Descent descent(starting_points(vectors, seed), affinities);
  for (int step = 0; step < kAllSteps; ++step) {
    if (stop_requested()) throw Stopped();
    descent.step(step, threads);
  }
  for (std::size_t i = 0; i < rows; ++i) {
    positions[2 * i] = descent.points()[i].x;
    positions[2 * i + 1] = descent.points()[i].y;
  }
  return positions;
}

}  // namespace lexdrift::map
