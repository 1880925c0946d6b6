#include "lexdrift/query/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/spelling.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "query/suggestions.hpp"

namespace lexdrift::query {
namespace {

namespace fs = std::filesystem;

fs::path folder_of_run(const fs::path& path) {
  const bool is_file = path.filename() == store::Folder({}).results() && fs::is_regular_file(path);
  const store::Folder folder(is_file ? path.parent_path() : path);
  if (fs::exists(folder.results())) return folder.root();
  if (fs::exists(folder.record())) {
    throw Error(
        fmt::format("the run in {0} has no results yet; wait for its job, or go on with: lexdrift "
                    "run --out {0}",
                    path.string()));
  }
  throw Error(
      fmt::format("there is no run in {}; give the folder that was a job's --out", path.string()));
}

std::string times(std::uint64_t count) {
  return count == 1 ? "once" : fmt::format("{} times", count);
}

}  // namespace

Run::Run(const fs::path& path)
    : file_(folder_of_run(path)), written_(fs::last_write_time(file_.folder().results())) {
  while (std::ranges::count(slices(), base_name_) != 0) base_name_ = '(' + base_name_ + ')';
}

std::string Run::setting(const std::string& name) const {
  const auto found = file_.notes().find(name);
  return found == file_.notes().end() ? "" : found->second;
}

std::string Run::normalise(std::string_view typed) const {
  if (typed.empty()) throw UsageError("a word is empty");
  if (corpus::find_invalid_utf8(typed) != std::string_view::npos) {
    throw UsageError("a word is not valid UTF-8; set the terminal's encoding to UTF-8");
  }
  return has_text() ? cache("a word").normalise(typed) : corpus::nfc(typed);
}

std::optional<WordId> Run::find_word(std::string_view typed) const {
  auto found = std::ranges::find(words(), typed);
  if (found == words().end()) found = std::ranges::find(words(), normalise(typed));
  if (found == words().end()) return std::nullopt;
  return static_cast<WordId>(found - words().begin());
}

WordId Run::word(std::string_view typed) const {
  if (const std::optional<WordId> id = find_word(typed)) return *id;
  const std::string word = normalise(typed);
  std::string message = fmt::format("'{}' {}", corpus::abridge(word), why_unknown(word));
  std::vector<std::string> near;
  for (const WordId id : nearest_spellings(word, words())) {
    near.push_back(corpus::abridge(words()[id]));
  }
  if (!near.empty()) message += fmt::format("; nearest spellings: {}", fmt::join(near, ", "));
  throw Error(message);
}

std::string Run::why_unknown(const std::string& word) const {
  if (imported()) return "is in none of the imported files";
  if (!has_text()) return "is not in the vocabulary";
  const std::uint64_t seen = cache("a word").rare_count(word);
  if (seen == 0) {
    const std::string unit = setting("unit");
    return unit == "word" ? "was never seen in the corpus"
                          : fmt::format("was never seen in the corpus as a {} (--unit)", unit);
  }
  const std::string least = setting("min-count");
  if (seen >= std::stoull(least)) {
    return fmt::format(
        "was seen {}, but reached the least count of {} only with added slices, "
        "which leave the vocabulary as it is",
        times(seen), least);
  }
  return fmt::format("was seen {}, where the least count is {} (--min-count)", times(seen), least);
}

std::size_t Run::slice(std::string_view name) const {
  const bool valid = corpus::find_invalid_utf8(name) == std::string_view::npos;
  auto found = std::ranges::find(slices(), name);
  if (found == slices().end() && valid) found = std::ranges::find(slices(), corpus::nfc(name));
  if (found != slices().end()) return static_cast<std::size_t>(found - slices().begin());
  if (name == base_name_) {
    throw UsageError(file_.has_base() ? "the base is not a slice, and this question needs one"
                                      : "this run has no base; lexdrift info lists its slices");
  }
  constexpr std::size_t kMostListed = 25;
  throw UsageError(fmt::format("there is no slice '{}'; {}", corpus::abridge(name),
                               slices().size() <= kMostListed
                                   ? fmt::format("the slices are: {}", fmt::join(slices(), ", "))
                                   : fmt::format("did you mean '{}'? lexdrift info lists all {}",
                                                 nearest_name(name, slices()), slices().size())));
}

std::size_t Run::slice_or_base(std::string_view name) const {
  return name == base_name_ && file_.has_base() ? kBase : slice(name);
}

std::string_view Run::source_of_order() const {
  return imported() ? "an import with --ordered" : "a run with --period or --order";
}

std::vector<std::size_t> Run::slices_in(const SliceRange& range) const {
  if (!file_.inventory().ordered && !(range.from.empty() && range.to.empty())) {
    throw UsageError(
        fmt::format("--from and --to need ordered slices, from {}", source_of_order()));
  }
  const std::size_t first = range.from.empty() ? 0 : slice(range.from);
  const std::size_t end = range.to.empty() ? slices().size() : slice(range.to) + 1;
  if (first >= end && !slices().empty()) {
    throw UsageError(fmt::format("--from {} comes after --to {}", range.from, range.to));
  }
  std::vector<std::size_t> numbers(end - first);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

std::vector<std::size_t> Run::models_named(std::string_view name) const {
  if (!name.empty()) return {slice_or_base(name)};
  std::vector<std::size_t> numbers = slices_in({});
  if (file_.has_base()) numbers.insert(numbers.begin(), kBase);
  return numbers;
}

const std::string& Run::name(std::size_t slice) const {
  return slice == kBase ? base_name_ : slices().at(slice);
}

store::ModelFile Run::model(std::size_t slice) const {
  const store::Folder& folder = file_.folder();
  std::error_code gone;
  if (fs::last_write_time(folder.results(), gone) != written_) {
    throw Error(fmt::format("a job has changed the run in {} meanwhile; start this command again",
                            folder.root().string()));
  }
  if (slice == kBase) return file_.base();
  if (file_.has_model(slice)) return file_.model(slice);
  throw Error(fmt::format("slice {} is not trained yet; go on with: lexdrift run --out {}",
                          name(slice), folder.root().string()));
}

Cell Run::count(std::size_t slice, WordId word) const {
  if (imported()) return Missing();
  return slice == kBase ? file_.inventory().counts[word] : file_.count(slice, word);
}

std::vector<std::uint64_t> Run::counts(std::size_t slice) const {
  if (imported()) return std::vector<std::uint64_t>(words().size());
  return slice == kBase ? file_.inventory().counts : file_.counts(slice);
}

std::vector<std::uint64_t> Run::trained_counts(std::size_t slice) const {
  if (slice == kBase || !file_.has(store::kSampleCounts)) return counts(slice);
  const std::vector<float> sampled = file_.array(store::kSampleCounts, slice);
  return {sampled.begin(), sampled.end()};
}

std::string Run::why_unmeasured(std::size_t slice, WordId word) const {
  const std::string shown = corpus::abridge(words()[word]);
  if (imported()) return fmt::format("'{}' is not in the file imported as {}", shown, name(slice));
  const auto seen = std::get<std::uint64_t>(count(slice, word));
  if (seen == 0) return fmt::format("'{}' does not occur in {}", shown, name(slice));
  if (file_.has(store::kSampleCounts)) {
    return fmt::format("'{}' does not occur {} times in the sample of every slice (--equal-size)",
                       shown, setting("slice-min-count"));
  }
  return fmt::format("'{}' occurs {} in {}, where the least count is {} (--slice-min-count)", shown,
                     times(seen), name(slice), setting("slice-min-count"));
}

void Run::need_counts(std::string_view purpose) const {
  if (!imported()) return;
  throw Error(fmt::format("{} needs the words' counts, which imported vectors lack", purpose));
}

void Run::need_measures() const {
  if (file_.has_measures()) return;
  throw Error(fmt::format("this run is not measured yet; go on with: lexdrift measure --out {}",
                          file_.folder().root().string()));
}

bool Run::has_text() const { return !imported() && fs::exists(file_.folder().cache()); }

const corpus::Cache& Run::cache(std::string_view purpose) const {
  if (imported())
    throw Error(fmt::format("{} needs the text, which imported vectors lack", purpose));
  if (!has_text()) {
    throw Error(
        fmt::format("{} needs the text in {}, which is missing; copy the run's whole folder",
                    purpose, file_.folder().cache().string()));
  }
  std::call_once(cache_opened_, [&] {
    corpus::Cache cache(file_.folder().cache());
    if (!std::ranges::equal(cache.slices(), slices(), {}, &corpus::Slice::name) ||
        !std::ranges::equal(cache.counts(), file_.inventory().counts)) {
      throw Error(
          fmt::format("{} is not the text of these results; wait for its job, or go on with: "
                      "lexdrift run --out {}",
                      file_.folder().cache().string(), file_.folder().root().string()));
    }
    cache_ = std::make_unique<corpus::Cache>(std::move(cache));
  });
  return *cache_;
}

}  // namespace lexdrift::query
