#include "cli/value.hpp"

#include <fmt/format.h>
#include <strings.h>

#include <cmath>
#include <sstream>
#include <string_view>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/base/spelling.hpp"

namespace lexdrift::cli {
namespace {

namespace fs = std::filesystem;

// Up to here a double holds every whole number.
constexpr double kMostExact = 0x1p53;

// Takes 3e9 as well, but not 50.000, which is fifty thousand to half of our users.
std::optional<std::uint64_t> parse_whole(const std::string& given) {
  if (given.find_first_of("eE") == std::string::npos) return parse_number<std::uint64_t>(given);
  const double number = parse_number<double>(given).value_or(-1);
  if (number < 0 || number > kMostExact || number != std::floor(number)) return std::nullopt;
  return static_cast<std::uint64_t>(number);
}

template <class Number>
Value or_auto(std::optional<Number>& variable, Value (*make)(Number&, Number, Number), Number least,
              Number most) {
  Number unused{};
  return {make(unused, least, most).placeholder + "|auto",
          [=, &variable](const std::string& given) {
            variable.reset();
            if (strcasecmp(given.c_str(), "auto") == 0) return;
            try {
              make(variable.emplace(), least, most).set(given);
            } catch (const UsageError& error) {
              throw UsageError(fmt::format("{}, or auto", error.what()));
            }
          },
          [&variable] { return Strings{variable ? fmt::format("{}", *variable) : "auto"}; }};
}

Strings split_at_commas(const std::string& given) {
  std::istringstream list(given);
  Strings items;
  for (std::string item; std::getline(list, item, ',');) items.push_back(trimmed(item));
  return items;
}

Strings unless_empty(const std::string& value) {
  return value.empty() ? Strings{} : Strings{value};
}

}  // namespace

std::size_t choose(const std::string& given, const Strings& names) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (strcasecmp(given.c_str(), names[i].c_str()) == 0) return i;
  }
  throw UsageError(fmt::format("expected one of {}", fmt::join(names, ", ")));
}

std::string alternatives(const Strings& names) { return fmt::format("{}", fmt::join(names, "|")); }

Value flag(bool& variable) {
  return {
      "",
      [&variable](const std::string& given) {
        variable = choose(given, {"true", "false", "yes", "no", "on", "off", "1", "0"}) % 2 == 0;
      },
      [&variable] { return Strings{variable ? "true" : "false"}; }, Value::kFlag};
}

std::uint64_t whole_number(const std::string& given, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> number = parse_whole(given);
  if (number && *number >= least && *number <= most) return *number;
  throw UsageError(fmt::format("expected a whole number from {} {}, in plain digits", least,
                               most == kNoLimit ? "up" : fmt::format("to {}", most)));
}

Value real(double& variable, double least, double most) {
  return {"X",
          [&variable, least, most](const std::string& given) {
            const std::optional<double> number = parse_number<double>(given);
            if (!number || std::isnan(*number) || *number < least || *number > most) {
              const bool comma = given.find(',') != std::string::npos;
              throw UsageError(fmt::format("expected a number from {} to {}{}", least, most,
                                           comma ? ", with a point and no comma" : ""));
            }
            variable = *number;
          },
          [&variable] { return Strings{fmt::format("{}", variable)}; }};
}

Value integer(std::optional<std::uint64_t>& variable, std::uint64_t least, std::uint64_t most) {
  return or_auto(variable, integer<std::uint64_t>, least, most);
}

Value real(std::optional<double>& variable, double least, double most) {
  return or_auto(variable, real, least, most);
}

Value bytes(std::uint64_t& variable) {
  return {"SIZE",
          [&variable](const std::string& given) {
            const std::size_t end = std::min(given.find_first_not_of("0123456789."), given.size());
            const double number = parse_number<double>(given.substr(0, end)).value_or(0);
            if (number <= 0 || number > 1e9 || end == given.size()) {
              throw UsageError("expected a size with its unit, such as 512M or 64G");
            }
            const std::size_t unit =
                choose(trimmed(given.substr(end)), {"M", "G", "T", "MB", "GB", "TB"}) % 3;
            variable = static_cast<std::uint64_t>(
                std::min(std::ldexp(number, 20 + 10 * static_cast<int>(unit)), kMostExact));
          },
          [&variable] {
            return variable == 0 ? Strings{} : Strings{fmt::format("{}M", variable >> 20)};
          }};
}

Value text(std::string placeholder, std::string& variable) {
  return {.placeholder = std::move(placeholder),
          .set = [&variable](const std::string& given) { variable = given; },
          .get = [&variable] { return unless_empty(variable); },
          .kind = Value::kText};
}

Value path(std::string placeholder, fs::path& variable) {
  return {.placeholder = std::move(placeholder),
          .set = [&variable](const std::string& given) { variable = given; },
          .get = [&variable] { return unless_empty(variable.string()); },
          .kind = Value::kPath};
}

Value texts(std::string placeholder, Strings& variable) {
  return {.placeholder = std::move(placeholder),
          .set = [&variable](const std::string& given) { variable.push_back(given); },
          .get = [&variable] { return variable; },
          .kind = Value::kText,
          .clear = [&variable] { variable.clear(); }};
}

Value comma_list(std::string placeholder, Strings& variable) {
  Value value = texts(std::move(placeholder), variable);
  value.set = [&variable](const std::string& given) {
    for (const std::string& item : split_at_commas(given)) variable.push_back(item);
  };
  return value;
}

Value integers(std::vector<std::uint64_t>& variable, std::uint64_t least, std::uint64_t most) {
  return {.placeholder = "N,N,N",
          .set =
              [&variable, least, most](const std::string& given) {
                for (const std::string& item : split_at_commas(given))
                  variable.push_back(whole_number(item, least, most));
              },
          .get = [&variable] { return unless_empty(fmt::format("{}", fmt::join(variable, ","))); },
          .clear = [&variable] { variable.clear(); }};
}

Value paths(std::string placeholder, std::vector<fs::path>& variable) {
  return {.placeholder = std::move(placeholder),
          .set = [&variable](const std::string& given) { variable.emplace_back(given); },
          .get = [&variable] { return Strings(variable.begin(), variable.end()); },
          .kind = Value::kPath,
          .clear = [&variable] { variable.clear(); }};
}

}  // namespace lexdrift::cli
