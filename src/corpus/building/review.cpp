#include "corpus/building/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "corpus/slicing/slicer.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/error.hpp"

namespace lexdrift::corpus {
namespace {

void join(std::vector<std::string>& all, const std::vector<std::string>& more) {
  all.insert(all.end(), more.begin(), more.end());
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

void review_fields(const Plan& plan, const Findings& all) {
  const std::vector<std::string>& fields = plan.rules.fields;
  const FieldSet found = all.found_fields | plan.metadata.fields();
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if ((found >> field & 1) != 0 || is_file_field(fields[field])) continue;
    std::vector<std::string> names = {"file", "folder", "path"};
    names.insert(names.end(), plan.metadata.columns().begin(), plan.metadata.columns().end());
    names.insert(names.end(), all.field_names.begin(), all.field_names.end());
    throw UsageError(
        fmt::format("{} names the field \"{}\", which the input does not have. Its fields are {}",
                    field == plan.rules.slice_field ? "--slice-by" : "--where", fields[field],
                    list_some(names, 120)));
  }
  if (plan.metadata.fields() != 0 && !all.joined) {
    throw Error(fmt::format(
        "no row of {} names a document or a file of the input: its {}, and the first file is {}. "
        "Name the column of ids or file names with --metadata-key",
        plan.options.metadata.string(), plan.metadata.key_example(), plan.files[0].name));
  }
}

void review_unit(const Plan& plan, const Findings& all) {
  if (plan.unit == Unit::kWord) return;
  if (!plan.options.unit.empty() && all.coverage.lemmas == 0) {
    throw UsageError("the input has no lemmas; give --unit word");
  }
  if (plan.unit == Unit::kLemmaPos && all.coverage.tags == 0) {
    throw UsageError("the input has no parts of speech; give --unit lemma");
  }
  if (!all.lemmatised_file.empty() && !all.plain_file.empty()) {
    throw Error(fmt::format(
        "{} has lemmas but {} has none, so lemmas and word forms would mix; choose one kind of "
        "file with --include, or give --unit word",
        all.lemmatised_file, all.plain_file));
  }
}

// A slip in the name of a slice would leave it in the run unnoticed.
void review_names(const Plan& plan, const Findings& all) {
  const auto need = [&](const char* option, const std::string& name, bool met) {
    if (met) return;
    throw UsageError(fmt::format("{} names \"{}\", which is no slice. The slices are {}", option,
                                 name, list_some(all.slices, 40)));
  };
  const auto has = [](const auto& names, const std::string& name) {
    return std::ranges::binary_search(names, name);
  };
  for (const std::string& name : plan.rules.skipped) {
    need("--skip-slice", name, has(all.skipped, name));
  }
  for (const Rules::Merge& merge : plan.rules.merges) {
    need("--merge", merge.name, has(all.slices, merge.name) || has(all.skipped, merge.name));
    for (const std::string& member : merge.members) {
      need("--merge", member, member == merge.name || has(all.unmerged, member));
    }
  }
}

// "News" and "news" are more likely one slice typed in two ways than two slices.
void review_spellings(const Findings& all) {
  std::map<std::string, std::string_view> names;
  for (const std::string& name : all.slices) {
    const auto [other, is_new] = names.try_emplace(fold_value(name), name);
    if (is_new) continue;
    throw Error(fmt::format(
        "the slices \"{0}\" and \"{1}\" are spelt nearly alike. Correct one, or join them with "
        "--merge '{1}={0},{1}'; to keep them apart, rename one with --merge 'NAME={0}'",
        other->second, name));
  }
}

}  // namespace

Findings combine(std::span<const Findings> findings) {
  Findings all;
  for (const Findings& own : findings) {
    join(all.slices, own.slices);
    join(all.skipped, own.skipped);
    join(all.unmerged, own.unmerged);
    join(all.unusable, own.unusable);
    join(all.met, own.met);
    join(all.unjoined, own.unjoined);
    join(all.field_names, own.field_names);
    all.lemmatised_file = std::max(all.lemmatised_file, own.lemmatised_file);
    all.plain_file = std::max(all.plain_file, own.plain_file);
    all.coverage.tokens += own.coverage.tokens;
    all.coverage.lemmas += own.coverage.lemmas;
    all.coverage.tags += own.coverage.tags;
    all.found_fields |= own.found_fields;
    all.joined = all.joined || own.joined;
    all.filtered = all.filtered || own.filtered;
  }
  all.unusable.resize(std::min(all.unusable.size(), kExamples));
  all.unjoined.resize(std::min(all.unjoined.size(), kExamples));
  return all;
}

void review(const Plan& plan, const Findings& all, bool addition) {
  if (all.coverage.tokens > 0 || all.filtered) review_fields(plan, all);
  if (all.coverage.tokens == 0) {
    throw Error(all.filtered ? "no text passes --where; its values are compared letter by letter"
                             : fmt::format("the input, read as {}, holds no words; check --input "
                                           "and --format",
                                           plan.format.name));
  }
  review_unit(plan, all);
  if (all.slices.empty() && all.unusable.empty()) {
    throw UsageError("--skip-slice leaves no slice");
  }
  if (all.slices.empty()) {
    throw Error(fmt::format("no document has a {} in \"{}\", as in {}; check --slice-by{}",
                            plan.rules.period > 0 ? "year of four digits" : "usable value",
                            plan.options.slice_by, list_some(all.unusable, kExamples),
                            plan.options.slice_pattern.empty() ? "" : " and --slice-pattern"));
  }
  review_spellings(all);
  if (!addition) review_names(plan, all);
}

}  // namespace lexdrift::corpus
