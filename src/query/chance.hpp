#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/query/run.hpp"

namespace lexdrift::query {

// The level of q that remarks count words by.
inline constexpr double kFlagged = 0.05;

inline bool passes(double q, double max_q) { return max_q >= 1 || q <= max_q; }

// A run's null, where it has one.
class Chance {
 public:
  explicit Chance(const Run& run);

  // Why these slices have no p-values; empty if they have.
  std::string why_not(std::span<const std::size_t> slices) const;
  // What to know about the p-values, such as how many pass.
  void remark_on(std::span<const double> q, std::vector<std::string>& remarks) const;

  // The rest is for slices that have p-values.
  pipeline::Uses uses(std::size_t slice) const;
  std::vector<stats::MoveVerdict> judge(std::span<const stats::Move> moves, bool from_base) const;
  // By word; empty where too few words are in all the slices.
  std::vector<stats::Verdict> judge_dynamism(std::span<const std::size_t> slices) const;

 private:
  const Run* run_;
  std::optional<pipeline::StoredNull> null_;
};

// Dynamism's noise floor over some slices, as more columns for a table. A run without controls gets
// none.
class NoiseFloor {
 public:
  NoiseFloor(const Run& run, std::span<const std::size_t> slices, const std::string& prefix,
             Table& table);

  void add_cells(WordId word, Row& row) const;
  // NaN where there is none.
  double q(WordId word) const { return q_.empty() ? NAN : q_[word]; }

 private:
  std::vector<stats::Verdict> verdicts_;
  std::vector<double> q_;
};

}  // namespace lexdrift::query
