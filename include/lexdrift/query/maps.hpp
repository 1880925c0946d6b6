#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

namespace lexdrift::query {

// The run's map: each word's place, count and most typical slice.
Table coordinates(const Run& run);

inline constexpr std::size_t kMaxNeighbourhood = 20'000;  // points

struct NeighbourhoodRequest {
  std::string word;
  std::vector<std::string> slices;  // the base may be among them; empty for all
  std::size_t top = 20;
};

// A word and its neighbours in each slice, with their vectors there, laid out in one plane.
Table neighbourhood(const Run& run, const NeighbourhoodRequest& request, Threads& threads);

}  // namespace lexdrift::query
