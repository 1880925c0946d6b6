#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "lexdrift/pipeline/stored_null.hpp"
#include "lexdrift/query/measures.hpp"

namespace lexdrift::query {
namespace {

std::string on_the_corpus(const Run& run) {
  const store::Inventory& inventory = run.file().inventory();
  const std::vector<std::string>& slices = inventory.slices;
  std::string text = fmt::format("We analysed {} tokens",
                                 std::reduce(inventory.tokens.begin(), inventory.tokens.end()));
  if (slices.size() > 1) text += fmt::format(" in {} slices", slices.size());
  if (slices.size() > 1 && inventory.ordered) {
    text += fmt::format(", from {} to {},", slices.front(), slices.back());
  }
  const std::string unit = run.setting("unit");
  return text + fmt::format(
                    " with lexdrift {}. The vocabulary was the {} {}{} that occur at least {} "
                    "times. ",
                    run.setting("version"), run.words().size(),
                    unit == "word"    ? "word forms"
                    : unit == "lemma" ? "lemmas"
                                      : "pairs of lemma and part of speech",
                    run.setting("lowercase") == "true" ? ", in lower case," : "",
                    run.setting("min-count"));
}

std::string pace_in_words(const Run& run, const std::string& prefix) {
  const std::string epochs = run.setting(prefix + "epochs");
  return fmt::format("{} epoch{} from a learning rate of {:.3g}", epochs, epochs == "1" ? "" : "s",
                     std::stod(run.setting(prefix + "alpha")));
}

std::string on_the_regime(const Run& run) {
  const bool chain = run.setting("regime") == "chain";
  const std::string order =
      run.setting("chain-order") == "newest-first" ? "the newest first" : "the oldest first";
  if (run.slices().size() == 1) return fmt::format("It took {}. ", pace_in_words(run, ""));
  if (run.file().has_base()) {
    return fmt::format(
        "A base model was trained on the corpus for {}. Each slice started from {} and was trained "
        "for {}. ",
        pace_in_words(run, ""),
        chain ? "the one before it in a chain from the base, " + order + "," : "the base",
        pace_in_words(run, "slice-"));
  }
  return fmt::format(
      "Each slice was trained for {}, {}. ", pace_in_words(run, ""),
      chain ? "in a chain, " + order : "and then rotated onto the largest (orthogonal Procrustes)");
}

std::string on_training(const Run& run) {
  std::string text = fmt::format(
      "Embeddings were trained by {} with negative sampling ({} dimensions, a window of {}, {} "
      "negative samples, a subsampling threshold of {}, seed {}). ",
      run.setting("model") == "structured" ? "structured skip-gram (Ling et al. 2015)"
                                           : "skip-gram",
      run.setting("dim"), run.setting("window"), run.setting("negative"), run.setting("sample"),
      run.setting("seed"));
  text += on_the_regime(run);
  if (run.file().has(store::kSampleCounts)) {
    return text + fmt::format(
                      "Every slice was sampled down to about {} tokens, and words were measured "
                      "that occur at least {} times in all samples. ",
                      std::ranges::min(run.file().inventory().tokens),
                      run.setting("slice-min-count"));
  }
  return text + fmt::format("A word was measured in a slice where it occurs at least {} times. ",
                            run.setting("slice-min-count"));
}

std::string on_chance(const Run& run) {
  const char* units =
      run.setting(pipeline::kDealtNote) == "blocks" ? "blocks of sentences" : "documents";
  std::string text;
  if (run.file().has(pipeline::kNullGroup)) {
    text += fmt::format(
        " Change is the cosine distance between a word's vectors. It was tested, with directions "
        "weighted by the base's variance, against {} control{} in which {} were dealt at random "
        "into slices of the same sizes. Chance values were fitted to words' counts and spread over "
        "{}, and q-values follow Benjamini and Hochberg (1995).",
        run.setting("controls"), run.setting("controls") == "1" ? "" : "s", units, units);
  }
  if (run.file().has(store::kRecurrence)) {
    text += fmt::format(
        " Intervals are 90% prediction intervals from {} replicates, which resampled each slice's "
        "{} with replacement.",
        run.setting("replicates"), units);
  }
  return text;
}

}  // namespace

std::string methods_paragraph(const Run& run) {
  if (!run.file().has_measures()) return "";
  const std::string start =
      run.imported() ? fmt::format("We measured imported vectors of {} words with lexdrift {}. ",
                                   run.words().size(), run.setting("version"))
                     : on_the_corpus(run) + on_training(run);
  return start +
         fmt::format(
             "Full context specificity is a word's mean cosine to all other words, and closest "
             "context specificity that to its {} closest (Čech et al. 2018).",
             run.file().closest()) +
         on_chance(run);
}

}  // namespace lexdrift::query
