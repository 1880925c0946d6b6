#pragma once

#include <span>

#include "corpus/building/plan.hpp"
#include "corpus/encoding/findings.hpp"

namespace lexdrift::corpus {

// All workers' findings as one, with sorted names and without the pieces.
Findings combine(std::span<const Findings> findings);

// Throws where the options ask for what the input turned out not to have. An addition to a cache
// need not have every slice that the options name.
void review(const Plan& plan, const Findings& all, bool addition);

}  // namespace lexdrift::corpus
