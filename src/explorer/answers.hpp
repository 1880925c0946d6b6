#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "explorer/parameters.hpp"
#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

namespace lexdrift::explorer {

// What a page asks, whether a server answers it or a report holds the answer.
struct Question {
  std::string name;
  Pairs parameters;
};

query::Table answer(const query::Run& run, const Question& question, std::size_t threads);

// The measures that this run's words can be ranked by. The first tells most about change.
std::vector<std::string> rankings(const query::Run& run);

}  // namespace lexdrift::explorer
