#pragma once

#include "cli/value.hpp"

// Each is a Command's `run`.
namespace lexdrift::cli {

void ask_info(const Strings& arguments);
void ask_series(const Strings& arguments);
void ask_rank(const Strings& arguments);

}  // namespace lexdrift::cli
