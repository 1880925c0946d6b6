#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/text.hpp"
#include "lexdrift/corpus/cache.hpp"
#include "lexdrift/stats/deal.hpp"
#include "pipeline/training/rounds.hpp"

namespace lexdrift::pipeline {

// Makes some words rarer, by taking each out of some documents.
struct Thinning {
  std::vector<float> kept;  // by word, the share of its documents; empty keeps all
  std::uint64_t seed = 0;
};

// Some documents of the corpus, as a text to train on. Windows stop at the ends of its stretches.
// It must not outlive the cache or the stretches.
class SampleText : public Text {
 public:
  // Collective, since the team counts the words.
  SampleText(const corpus::Cache& cache, const corpus::Stretches& stretches,
             stats::Documents documents, Thinning thinning, const Team& team);

  std::uint64_t blocks() const override { return starts_.size() - 1; }
  void read(std::uint64_t block, Passage& passage) const override;
  std::span<const std::uint64_t> counts() const override { return counts_; }

  // By word: the mean over its tokens of its count in their document. NaN without tokens.
  std::vector<float> clumping() const;

 private:
  struct Place {
    std::uint64_t document = 0;
    std::uint64_t stretch = 0;  // counting from the document's first
    friend bool operator==(const Place&, const Place&) = default;
  };

  void append(Place place, std::vector<WordId>& tokens) const;
  Place after(Place place) const;
  void count(const Team& team);

  const corpus::Cache& cache_;
  const corpus::Stretches& stretches_;
  stats::Documents documents_;
  Thinning thinning_;
  std::vector<std::uint8_t> is_thinned_;  // by word, and last for all that is no word
  std::vector<Place> starts_;             // of each block, and then the end
  std::vector<std::uint64_t> counts_;
  std::vector<std::uint64_t> squares_;  // of the counts in each document, summed
};

}  // namespace lexdrift::pipeline
