#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/query/run.hpp"
#include "lexdrift/query/table.hpp"

// What the pages read. pages/app/source.ts has the same shapes as types.
namespace lexdrift::explorer {

std::string json_list(const std::vector<std::string>& texts);
std::string json_answer(const query::Table& table);
std::string json_failure(const std::string& message);

// All views in one HTML file. `report` is JSON: null, or what it holds in place of a server.
std::string page(const query::Run& run, std::string_view report);

}  // namespace lexdrift::explorer
