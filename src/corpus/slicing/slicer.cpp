#include "corpus/slicing/slicer.hpp"

#include <algorithm>

#include "corpus/input/bad_input.hpp"
#include "corpus/input/listing.hpp"
#include "corpus/slicing/year.hpp"
#include "corpus/text/unicode.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::size_t kMaxSliceNameBytes = 200;

// What tables and corpora write where they have no value.
bool is_missing(std::string_view value) {
  return value.empty() || value == "NA" || value == "N/A" || value == "#N/A" || value == "_" ||
         value == "NULL" || value == "null" || value == "NaN";
}

}  // namespace

Slicer::Slicer(const Options& options, const Rules& rules, const Metadata& metadata)
    : rules_(rules), metadata_(metadata), values_(rules.fields.size()) {
  if (!options.slice_pattern.empty()) pattern_.emplace(options.slice_pattern, "--slice-pattern");
}

const Placement& Slicer::place(const InputFile& file, const Context& context) {
  gather(file, context);
  if (placed_values_ != values_) {
    placement_ = decide();
    placed_values_ = values_;
  }
  return placement_;
}

void Slicer::gather(const InputFile& file, const Context& context) {
  const auto* row = metadata_.fields() != 0 ? metadata_.find(context.id, file.name) : nullptr;
  joined_ = joined_ || row != nullptr;
  if (row == nullptr && metadata_.fields() != 0) {
    unjoined_.insert(abridge(context.id.empty() ? file.name : context.id, 120));
    if (unjoined_.size() > kExamples) unjoined_.erase(std::prev(unjoined_.end()));
  }
  for (std::size_t field = 0; field < values_.size(); ++field) {
    const std::string& name = rules_.fields[field];
    std::string& value = values_[field];
    if (name == "file") {
      value = file.name.substr(file.name.rfind('/') + 1);
    } else if (name == "folder") {
      value = std::filesystem::absolute(file.path).lexically_normal().parent_path().filename();
    } else if (name == "path") {
      value = file.name;
    } else if ((metadata_.fields() >> field & 1) != 0) {
      value = row != nullptr ? (*row)[field] : "";
    } else {
      value = context.values[field];
    }
  }
}

bool Slicer::passes(const Rules::Condition& condition) {
  const std::string& field = rules_.fields[condition.field];
  const std::string value = clean_value(values_[condition.field]);
  const auto is_among = [&](const std::vector<std::string>& values) {
    bool found = false;
    for (const std::string& given : values) {
      if (given != value && (field != "file" || given != stem_of(value))) continue;
      met_.insert(rules_.describe(condition, given));
      found = true;
    }
    return found;
  };
  const bool allowed = is_among(condition.allowed);
  if (is_among(condition.refused)) return false;
  if (allowed) return true;
  if (condition.folded.contains(fold_value(value))) {
    throw BadInput(fmt::format(
        "{0} \"{1}\" is spelt nearly like a value of --where. Correct one of them, or say what to "
        "do with it: --where '{0}={1}' or --where '{0}!={1}'",
        field, abridge(value, 120)));
  }
  return condition.allowed.empty();
}

Placement Slicer::decide() {
  // All are tried, so that each notes the values that it meets.
  bool passed = true;
  for (const Rules::Condition& condition : rules_.conditions) passed = passes(condition) && passed;
  if (!passed) return {};
  if (!rules_.slice_field) return {Placement::kInSlice, "all", "all"};

  const std::string& field = rules_.fields[*rules_.slice_field];
  const std::string& raw = values_[*rules_.slice_field];
  const std::string value = clean_value(raw);
  std::string name = value;
  if (pattern_) {
    name = clean_value(pattern_->extract(value));
  } else if (field == "file") {
    name = stem_of(value);
  }
  if (is_missing(name)) return {Placement::kWithoutValue, value, {}};
  if (rules_.period > 0) {
    const std::vector<int> years = years_in(name);
    if (years.empty()) return {Placement::kWithoutValue, value, {}};
    if (years.size() > 1) {
      throw BadInput(fmt::format(
          "the year of {} \"{}\" could be {} or {}; pick it with --slice-pattern, such as "
          "'(\\d{{4}})' for the first number of four digits",
          field, abridge(value, 120), years[0], years[1]));
    }
    const int first = years[0] / rules_.period * rules_.period;
    name = rules_.period == 1 ? std::to_string(first)
                              : fmt::format("{}-{}", first, first + rules_.period - 1);
  }
  if (name.size() > kMaxSliceNameBytes || name == "." ||
      find_invalid_utf8(name) != std::string::npos) {
    throw BadInput(fmt::format(
        "{} \"{}\" cannot name a slice, which takes up to {} bytes of UTF-8; pick a part of it "
        "with --slice-pattern",
        field, abridge(name), kMaxSliceNameBytes));
  }
  const std::string merged = rules_.merged(name);
  const bool skipped = std::ranges::find(rules_.skipped, merged) != rules_.skipped.end();
  return {skipped ? Placement::kInSkippedSlice : Placement::kInSlice, merged, name};
}

}  // namespace lexdrift::corpus
