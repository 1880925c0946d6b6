#pragma once

#include "cli/value.hpp"

// Each is a Command's `run`.
namespace lexdrift::cli {

void ask_info(const Strings& arguments);
void ask_series(const Strings& arguments);
void ask_rank(const Strings& arguments);
void ask_neighbours(const Strings& arguments);
void ask_collocates(const Strings& arguments);
void ask_concordance(const Strings& arguments);
void ask_coordinates(const Strings& arguments);
void ask_neighbourhood(const Strings& arguments);
void ask_serve(const Strings& arguments);
void ask_report(const Strings& arguments);
void ask_evaluate(const Strings& arguments);
void ask_export(const Strings& arguments);
void ask_import(const Strings& arguments);

}  // namespace lexdrift::cli
