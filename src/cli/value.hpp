#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace lexdrift::cli {

using Strings = std::vector<std::string>;

// Ties a variable to its spelling as text. The variable must outlive it.
struct Value {
  enum Kind { kFlag, kWord, kText, kPath };  // a word is a number or a choice

  std::string placeholder;  // in the help, such as "N"
  // Takes one value. A UsageError from it says what is expected; the caller names the option.
  std::function<void(const std::string&)> set;
  // A spelling that `set` takes back.
  std::function<Strings()> get;
  Kind kind = kWord;            // for a path, `set` gets an absolute one
  std::function<void()> clear;  // only a list has it, and there `set` adds an item

  bool repeats() const { return clear != nullptr; }
};

inline constexpr std::uint64_t kNoLimit = std::numeric_limits<std::uint64_t>::max();

std::uint64_t whole_number(const std::string& given, std::uint64_t least, std::uint64_t most);

template <std::unsigned_integral T>
Value integer(T& variable, std::uint64_t least, std::uint64_t most) {
  return {"N",
          [&variable, least, most](const std::string& given) {
            variable = static_cast<T>(whole_number(given, least, most));
          },
          [&variable] { return Strings{std::to_string(variable)}; }};
}

Value flag(bool& variable);
Value real(double& variable, double least, double most);
// A size such as 512M or 64G, as Slurm writes it.
Value bytes(std::uint64_t& variable);
// The empty text and the empty path stand for an option that is not set.
Value text(std::string placeholder, std::string& variable);
Value path(std::string placeholder, std::filesystem::path& variable);
Value texts(std::string placeholder, Strings& variable);
// Like `texts`, and each value may be a list with commas.
Value comma_list(std::string placeholder, Strings& variable);
Value integers(std::vector<std::uint64_t>& variable, std::uint64_t least, std::uint64_t most);
Value paths(std::string placeholder, std::vector<std::filesystem::path>& variable);

// The number of the name that `given` is, in any letter case.
std::size_t choose(const std::string& given, const Strings& names);
std::string alternatives(const Strings& names);

template <class T>
Value choice(T& variable, const std::vector<std::pair<std::string, T>>& choices) {
  Strings names;
  names.reserve(choices.size());
  for (const auto& entry : choices) names.push_back(entry.first);
  return {alternatives(names),
          [&variable, choices, names](const std::string& given) {
            variable = choices[choose(given, names)].second;
          },
          [&variable, choices] {
            for (const auto& [name, value] : choices) {
              if (value == variable) return Strings{name};
            }
            return Strings{};
          }};
}

// These also take `auto`, which leaves the variable unset.
Value integer(std::optional<std::uint64_t>& variable, std::uint64_t least, std::uint64_t most);
Value real(std::optional<double>& variable, double least, double most);

}  // namespace lexdrift::cli
