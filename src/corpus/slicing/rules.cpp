#include "corpus/slicing/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "corpus/input/bad_input.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/base/spelling.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::uint32_t kMaxPeriod = 9999;

template <class Number>
std::optional<Number> parse(std::string_view text) {
  const std::optional<Number> value = parse_number<Number>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

// "1990-1996", or one year alone.
std::optional<std::pair<int, int>> parse_years(std::string_view text) {
  const std::vector<std::string> ends = split(text, '-');
  const auto first = parse<int>(ends.front());
  const auto last = parse<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) return std::nullopt;
  return std::pair(*first, *last);
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

void throw_too_many_slices(std::vector<std::string> names) {
  names.resize(3);
  throw UsageError(
      fmt::format("--slice-by gives more than the limit of {} slices, such as {}; group the values "
                  "with --period or --slice-pattern",
                  kMaxSlices, list_some(names, 3)));
}

std::string clean_value(std::string_view value) {
  std::string clean = nfc(squeeze(trimmed(value)));
  // A table program writes the year 1990 as 1990.0 when other cells of its column are empty.
  const std::string_view whole = std::string_view(clean).substr(0, clean.size() - 2);
  if (clean.ends_with(".0") && parse<long>(whole)) clean.resize(whole.size());
  return clean;
}

Rules::Rules(const Options& options) : period(static_cast<int>(options.period)) {
  if (options.period > kMaxPeriod) throw UsageError("--period is a number of years, such as 10");
  if (!options.slice_by.empty()) slice_field = add_field(options.slice_by);
  for (const std::string& text : options.where) add_condition(text);
  for (const std::string& text : options.merge) add_merge(text);
  for (const std::string& name : options.skip_slices) skipped.push_back(clean_value(name));
  for (const std::string& name : options.order) {
    if (contains(order, clean_value(name))) {
      throw UsageError(fmt::format("--order names \"{}\" twice", name));
    }
    order.push_back(clean_value(name));
  }
  const std::pair<const char*, bool> refinements[] = {
      {"--slice-pattern", !options.slice_pattern.empty()},
      {"--period", period != 0},
      {"--merge", !merges.empty()},
      {"--order", !order.empty()},
      {"--skip-slice", !skipped.empty()}};
  for (const auto& [option, given] : refinements) {
    if (given && !slice_field) {
      throw UsageError(fmt::format("{} needs --slice-by, to say what the slices go by", option));
    }
  }
}

std::size_t Rules::add_field(const std::string& name) {
  const std::string folded = fold_name(name);
  if (!contains(fields, folded)) fields.push_back(folded);
  if (fields.size() > kMaxFields) {
    throw UsageError(fmt::format("--where names more than {} fields", kMaxFields));
  }
  return static_cast<std::size_t>(std::ranges::find(fields, folded) - fields.begin());
}

void Rules::add_condition(const std::string& text) {
  const std::size_t sign = text.find('=');
  const bool negated = sign != std::string::npos && sign > 0 && text[sign - 1] == '!';
  const std::string name = text.substr(0, negated ? sign - 1 : sign);
  if (sign == std::string::npos || trim(name).empty()) {
    throw UsageError(
        fmt::format("--where takes FIELD=VALUE or FIELD!=VALUE, and not \"{}\"", text));
  }
  const std::size_t field = add_field(name);
  auto condition = std::ranges::find(conditions, field, &Condition::field);
  if (condition == conditions.end()) condition = conditions.insert(condition, {field, {}, {}});
  const std::string value = clean_value(text.substr(sign + 1));
  (negated ? condition->refused : condition->allowed).push_back(value);
  condition->folded.insert(fold_value(value));
}

std::string Rules::describe(const Condition& condition, const std::string& value) const {
  return fmt::format("{} \"{}\"", fields[condition.field], value);
}

void Rules::add_merge(const std::string& text) {
  Merge merge;
  if (const std::size_t sign = text.find('='); sign != std::string::npos) {
    merge.name = clean_value(text.substr(0, sign));
    for (const std::string& member : split(text.substr(sign + 1), ',')) {
      merge.members.push_back(clean_value(member));
    }
  } else if (const auto years = parse_years(text); years && years->first < years->second) {
    merge = {fmt::format("{}-{}", years->first, years->second), years->first, years->second, {}};
  }
  if (merge.name.empty()) {
    throw UsageError(fmt::format(
        "--merge takes years such as 1990-1996, or NAME=SLICE,SLICE, and not \"{}\"", text));
  }
  const auto after = std::int64_t{merge.last} + 1;
  if (merge.members.empty() && period > 0 && (merge.first % period != 0 || after % period != 0)) {
    throw UsageError(fmt::format("--merge {} cuts through periods of {} years; try --merge {}-{}",
                                 text, period, merge.first / period * period,
                                 (after + period - 1) / period * period - 1));
  }
  for (const Merge& other : merges) {
    const auto shared = [&](const std::string& member) { return contains(other.members, member); };
    if (std::max(merge.first, other.first) <= std::min(merge.last, other.last) ||
        std::ranges::any_of(merge.members, shared)) {
      throw UsageError(fmt::format("--merge {} overlaps --merge {}", text, other.name));
    }
  }
  merges.push_back(std::move(merge));
}

std::string Rules::merged(std::string name) const {
  const auto years = parse_years(name);
  for (const Merge& merge : merges) {
    if (contains(merge.members, name) ||
        (years && years->first >= merge.first && years->second <= merge.last)) {
      return merge.name;
    }
  }
  return name;
}

// Where a slice stands in time, if it does.
std::optional<double> Rules::position(const std::string& name) const {
  const auto merge = std::ranges::find(merges, name, &Merge::name);
  if (merge != merges.end() && merge->members.empty()) return merge->first;
  const std::string& first = merge != merges.end() ? merge->members[0] : name;
  if (const auto years = parse_years(first); years && period > 0) return years->first;
  return parse<double>(first);
}

Rules::Order Rules::put_in_order(std::vector<std::string> names) const {
  if (names.size() > kMaxSlices) throw_too_many_slices(names);
  std::ranges::sort(names);
  if (order.empty()) {
    const auto placed = [&](const std::string& name) { return position(name).has_value(); };
    const bool ordered = std::ranges::all_of(names, placed);
    if (ordered) {
      std::ranges::stable_sort(names, {}, [&](const std::string& name) { return position(name); });
    }
    return {names, ordered};
  }
  for (const std::string& name : names) {
    if (contains(order, name)) continue;
    throw UsageError(
        fmt::format("--order lacks the slice \"{}\"; add it, or give it to --skip-slice. The "
                    "slices are {}",
                    name, list_some(names, 40)));
  }
  Order result{{}, true};
  for (const std::string& name : order) {
    if (contains(skipped, name)) continue;
    if (!contains(names, name)) {
      throw UsageError(fmt::format("--order names \"{}\", which is no slice. The slices are {}",
                                   name, list_some(names, 40)));
    }
    result.names.push_back(name);
  }
  return result;
}

}  // namespace lexdrift::corpus
