#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lexdrift::query {

using Missing = std::monostate;
// NaN is missing too.
using Cell = std::variant<Missing, std::string, std::uint64_t, double>;
using Row = std::vector<Cell>;

// The answer to a question.
struct Table {
  std::vector<std::string> columns;
  std::vector<Row> rows;
  std::vector<std::string> remarks;  // sentences that help to read it, such as why a row is missing

  std::size_t column(std::string_view name) const {
    return static_cast<std::size_t>(std::ranges::find(columns, name) - columns.begin());
  }
};

inline void remark_once(std::vector<std::string>& remarks, const std::string& remark) {
  if (std::ranges::count(remarks, remark) == 0) remarks.push_back(remark);
}

}  // namespace lexdrift::query
