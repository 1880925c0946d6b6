#include "corpus/slicing/year.hpp"

#include <algorithm>
#include <charconv>

#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

// Enough to tell that a value is ambiguous, and to say why.
constexpr std::size_t kMostYears = 3;

int number(std::string_view digits) {
  int value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

// YYYYMMDD, with hhmm or hhmmss or without. Catalogues write 00 for an unknown month or day.
bool is_compact_date(std::string_view digits) {
  return (digits.size() == 8 || digits.size() == 12 || digits.size() == 14) &&
         number(digits.substr(4, 2)) <= 12 && number(digits.substr(6, 2)) <= 31;
}

// Whether digits after this text belong to a time: its zone, or its fraction of a second.
bool continues_time(std::string_view before) {
  before.remove_prefix(before.size() - std::min<std::size_t>(before.size(), 16));
  if (before.empty()) return false;
  const char sign = before.back();
  before.remove_suffix(1);
  if (sign == 'T') return before.size() >= 2 && is_digit(before.back());
  if (sign != '+' && sign != '-' && sign != '.') return false;
  before = trim(before);
  while (!before.empty() && (is_digit(before.back()) || before.back() == '.')) {
    before.remove_suffix(1);
  }
  return before.size() >= 2 && before.back() == ':' && is_digit(before[before.size() - 2]);
}

}  // namespace

std::vector<int> years_in(std::string_view value) {
  std::vector<int> years;
  for (std::size_t begin = 0; begin < value.size() && years.size() < kMostYears; ++begin) {
    std::size_t end = begin;
    while (end < value.size() && is_digit(value[end])) ++end;
    const std::string_view digits = value.substr(begin, end - begin);
    if ((digits.size() == 4 || is_compact_date(digits)) &&
        !continues_time(value.substr(0, begin))) {
      // Databases write 0000 for a date that is not known.
      const int year = number(digits.substr(0, 4));
      if (year != 0 && std::ranges::find(years, year) == years.end()) years.push_back(year);
    }
    begin = end;
  }
  return years;
}

}  // namespace lexdrift::corpus
