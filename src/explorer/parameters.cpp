#include "explorer/parameters.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::explorer {

Parameters::Parameters(Pairs pairs) : pairs_(std::move(pairs)) {
  for (const auto& [name, value] : pairs_) {
    if (corpus::find_invalid_utf8(fmt::format("{}={}", name, value)) != std::string::npos) {
      throw UsageError("a parameter is not valid UTF-8");
    }
  }
}

std::vector<std::string> Parameters::texts(const std::string& name, std::size_t most) {
  std::vector<std::string> values;
  for (auto [at, end] = pairs_.equal_range(name); at != end; ++at) values.push_back(at->second);
  if (values.size() > most) {
    throw UsageError(
        fmt::format("'{}' is given {} times, and the most is {}", name, values.size(), most));
  }
  pairs_.erase(name);
  return values;
}

std::string Parameters::text(const std::string& name) {
  const std::vector<std::string> values = texts(name, 1);
  return values.empty() ? "" : values.front();
}

std::string Parameters::needed(const std::string& name) {
  std::string value = text(name);
  if (value.empty()) throw UsageError(fmt::format("'{}' is needed", name));
  return value;
}

std::size_t Parameters::number(const std::string& name, std::size_t otherwise, std::size_t least,
                               std::size_t most) {
  const std::string given = text(name);
  if (given.empty()) return otherwise;
  const auto value = parse_number<std::size_t>(given);
  if (!value || *value < least || *value > most) {
    throw UsageError(fmt::format("'{}' must be a whole number from {} to {}", name, least, most));
  }
  return *value;
}

double Parameters::share(const std::string& name, double otherwise) {
  const std::string given = text(name);
  const double value = given.empty() ? otherwise : parse_number<double>(given).value_or(-1);
  if (value >= 0 && value <= 1) return value;
  throw UsageError(fmt::format("'{}' must be a number from 0 to 1", name));
}

std::size_t Parameters::choice(const std::string& name, const std::vector<std::string>& names) {
  const std::string given = text(name);
  if (given.empty()) return 0;
  const auto found = std::ranges::find(names, given);
  if (found == names.end()) {
    throw UsageError(fmt::format("'{}' must be one of: {}", name, fmt::join(names, ", ")));
  }
  return static_cast<std::size_t>(found - names.begin());
}

void Parameters::finish() const {
  if (pairs_.empty()) return;
  throw UsageError(
      fmt::format("this question has no parameter '{}'", corpus::abridge(pairs_.begin()->first)));
}

}  // namespace lexdrift::explorer
