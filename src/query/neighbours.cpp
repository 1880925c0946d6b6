#include <map>
#include <optional>
#include <unordered_map>

#include "lexdrift/query/word.hpp"
#include "lexdrift/stats/summary.hpp"
#include "query/vectors.hpp"

namespace lexdrift::query {
namespace {

// A word's neighbours in one slice.
class NeighbourList {
 public:
  NeighbourList(const Run& run, std::size_t slice, WordId word, std::size_t top, Threads& threads)
      : closest_(closest_words(run, slice, word, top, threads)) {
    for (const measure::Neighbour& each : closest_) ranks_.emplace(each.row, ranks_.size() + 1);
  }

  const std::vector<measure::Neighbour>& closest() const { return closest_; }
  bool has(std::uint64_t word) const { return ranks_.contains(word); }
  Cell rank(std::uint64_t word) const { return has(word) ? Cell(ranks_.at(word)) : Cell(); }

 private:
  std::vector<measure::Neighbour> closest_;
  std::unordered_map<std::uint64_t, std::uint64_t> ranks_;
};

// The lists that a request asks for, and those that they are compared with.
class Comparison {
 public:
  Comparison(const Run& run, const NeighboursRequest& request, Threads& threads, Table& answer)
      : run_(&run), threads_(&threads), word_(run.word(request.word)), top_(request.top) {
    slices_ = slices_with(run, run.models_named(request.slice), word_, answer.remarks);
    if (request.against.empty()) return;
    against_ = slices_with(run, run.models_named(request.against), word_, answer.remarks).front();
  }

  WordId word() const { return word_; }
  const std::vector<std::size_t>& slices() const { return slices_; }

  const NeighbourList& list(std::size_t slice) {
    return lists_.try_emplace(slice, *run_, slice, word_, top_, *threads_).first->second;
  }

  std::optional<std::size_t> reference(std::size_t slice) const {
    if (against_) return against_ == slice ? std::nullopt : against_;
    if (slice == kBase) return std::nullopt;
    if (!run_->file().inventory().ordered) {
      return run_->file().has_base() ? std::optional(kBase) : std::nullopt;
    }
    while (slice-- > 0) {
      if (has_vector(*run_, slice, word_)) return slice;
    }
    return std::nullopt;
  }

 private:
  const Run* run_;
  Threads* threads_;
  WordId word_;
  std::size_t top_;
  std::vector<std::size_t> slices_;
  std::optional<std::size_t> against_;
  std::map<std::size_t, NeighbourList> lists_;
};

void add_changes(const Run& run, Comparison& comparison, std::size_t slice, std::size_t reference,
                 Table& table) {
  const NeighbourList& now = comparison.list(slice);
  const NeighbourList& before = comparison.list(reference);
  const store::ModelFile model = run.model(slice);
  const store::ModelFile other = run.model(reference);
  const auto add = [&](const char* change, const NeighbourList& in, const NeighbourList& not_in) {
    for (const measure::Neighbour& neighbour : in.closest()) {
      const auto word = static_cast<WordId>(neighbour.row);
      if (not_in.has(word)) continue;
      table.rows.push_back({run.name(slice), change, run.words()[word], now.rank(word),
                            cosine_in(model, comparison.word(), word), run.count(slice, word),
                            run.name(reference), before.rank(word),
                            cosine_in(other, comparison.word(), word), run.count(reference, word)});
    }
  };
  add("gained", now, before);
  add("lost", before, now);
}

}  // namespace

Table neighbours(const Run& run, const NeighboursRequest& request, Threads& threads) {
  Table table{.columns = {"slice", "rank", "word", "similarity", "count", "change", "against"}};
  const bool replicated = run.file().has(store::kRecurrence);
  if (replicated) table.columns.emplace_back("recurrence");
  Comparison comparison(run, request, threads, table);
  for (const std::size_t slice : comparison.slices()) {
    const std::optional<std::size_t> reference = comparison.reference(slice);
    const std::vector<std::uint64_t> counts = run.counts(slice);
    std::vector<float> recurrence;  // of the stored neighbours, which are the list's first
    if (replicated && slice != kBase) {
      recurrence = run.file().row(store::kRecurrence, slice, comparison.word());
    }
    std::uint64_t rank = 0;
    for (const auto& [cosine, word] : comparison.list(slice).closest()) {
      Row row{run.name(slice),           ++rank,    run.words()[word], cosine,
              run.counted(counts[word]), Missing(), Missing()};
      if (reference) {
        row[5] = comparison.list(*reference).has(word) ? "kept" : "gained";
        row[6] = run.name(*reference);
      }
      if (replicated) {
        row.emplace_back(rank <= recurrence.size() ? recurrence[rank - 1] : stats::kNoValue);
      }
      table.rows.push_back(std::move(row));
    }
  }
  return table;
}

Table neighbour_changes(const Run& run, const NeighboursRequest& request, Threads& threads) {
  Table table{.columns = {"slice", "change", "word", "rank", "similarity", "count", "against",
                          "against_rank", "against_similarity", "against_count"}};
  Comparison comparison(run, request, threads, table);
  bool compared = false;
  for (const std::size_t slice : comparison.slices()) {
    if (const std::optional<std::size_t> reference = comparison.reference(slice)) {
      add_changes(run, comparison, slice, *reference, table);
      compared = true;
    }
  }
  if (!compared) table.remarks.emplace_back("There is nothing to compare with; give --against.");
  return table;
}

}  // namespace lexdrift::query
