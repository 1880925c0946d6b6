#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/query/table.hpp"
#include "lexdrift/store/results_file.hpp"

namespace lexdrift::query {

// Stands for the base wherever a slice's number does. Its text is what it was trained on.
inline constexpr std::size_t kBase = static_cast<std::size_t>(-1);

// Slices by name, both ends included. An empty name is that end of the run.
struct SliceRange {
  std::string from;
  std::string to;
};

// A run that questions are put to. It finds words and slices as users name them, and where it
// cannot, or lacks what a question needs, it throws an Error that says why.
// Any thread may call anything.
class Run {
 public:
  // The run's folder, or its lexdrift.h5.
  explicit Run(const std::filesystem::path& path);

  const store::ResultsFile& file() const { return file_; }
  const std::vector<std::string>& words() const { return file_.inventory().words; }
  const std::vector<std::string>& slices() const { return file_.inventory().slices; }
  bool imported() const { return !file_.inventory().has_counts(); }
  // A stored option; empty if the run has none of that name.
  std::string setting(const std::string& name) const;

  // A word as typed, in the vocabulary's form.
  std::string normalise(std::string_view typed) const;
  std::optional<WordId> find_word(std::string_view typed) const;
  WordId word(std::string_view typed) const;

  std::size_t slice(std::string_view name) const;
  std::size_t slice_or_base(std::string_view name) const;
  std::vector<std::size_t> slices_in(const SliceRange& range) const;
  // For messages: how such a run gets ordered slices.
  std::string_view source_of_order() const;
  // The named slice; for an empty name the base, if there is one, and every slice.
  std::vector<std::size_t> models_named(std::string_view name) const;
  const std::string& name(std::size_t slice) const;

  // An Error once a job has replaced the results, since the model may then be another.
  store::ModelFile model(std::size_t slice) const;
  // These two are missing for imported vectors.
  Cell counted(std::uint64_t count) const { return imported() ? Cell() : Cell(count); }
  Cell count(std::size_t slice, WordId word) const;
  // By word; zeros for imported vectors.
  std::vector<std::uint64_t> counts(std::size_t slice) const;
  // Likewise in the text that it was trained on, which with --equal-size is a sample.
  std::vector<std::uint64_t> trained_counts(std::size_t slice) const;
  // Why the slice has no vector for the word.
  std::string why_unmeasured(std::size_t slice, WordId word) const;

  // `purpose` starts the message, as in "a concordance".
  void need_counts(std::string_view purpose) const;
  void need_measures() const;
  bool has_text() const;
  const corpus::Cache& cache(std::string_view purpose) const;

 private:
  std::string why_unknown(const std::string& word) const;

  store::ResultsFile file_;
  std::filesystem::file_time_type written_;  // of lexdrift.h5
  std::string base_name_ = "base";
  mutable std::once_flag cache_opened_;
  mutable std::unique_ptr<corpus::Cache> cache_;
};

}  // namespace lexdrift::query
