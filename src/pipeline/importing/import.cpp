#include "lexdrift/pipeline/import.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/numbers.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/store/model_file.hpp"
#include "lexdrift/store/parts.hpp"
#include "lexdrift/train/align.hpp"
#include "pipeline/folder/run_folder.hpp"
#include "pipeline/importing/word2vec.hpp"

namespace lexdrift::pipeline {
namespace {

using WordIds = std::unordered_map<std::string, WordId>;

struct FileWords {
  std::vector<std::string> words;  // those that count, in the file's order
  std::size_t dim = 0;
  std::string remark;  // on the other entries, if there are any
};

std::optional<double> slice_number(const VectorFile& file) {
  const auto number = parse_number<double>(file.slice);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void settle_slices(ImportOptions& options) {
  std::set<std::string> names;
  for (VectorFile& file : options.files) {
    if (corpus::find_invalid_utf8(file.slice) != std::string::npos) {
      throw UsageError("a slice's name is not valid UTF-8; set the terminal's encoding to UTF-8");
    }
    file.slice = corpus::nfc(file.slice);
    if (!names.insert(file.slice).second) {
      throw UsageError(fmt::format("two files are named {}; give each its own name", file.slice));
    }
  }
  const auto numbered = [](const VectorFile& file) { return slice_number(file).has_value(); };
  if (options.ordered || !std::ranges::all_of(options.files, numbered)) return;
  std::ranges::stable_sort(options.files, {}, slice_number);
  options.ordered = true;
}

bool is_zero_vector(std::span<const float> vector) {
  return std::ranges::all_of(vector, [](float value) { return value == 0; });
}

FileWords survey_file(const VectorFile& file) {
  FileWords found;
  std::unordered_set<std::string> seen;
  std::size_t dropped = 0;
  std::string example;
  read_word2vec(file, [&](const std::string& word, std::span<const float> vector) {
    found.dim = vector.size();
    if (!is_zero_vector(vector) && seen.insert(word).second) return found.words.push_back(word);
    if (dropped++ == 0) example = corpus::abridge(word);
  });
  if (seen.empty()) throw Error(fmt::format("all vectors in {} are zero", file.path.string()));
  if (dropped != 0) {
    found.remark =
        fmt::format("{}: left out {} entries that repeat a word or are all zero, such as '{}'",
                    file.path.string(), dropped, example);
  }
  return found;
}

std::vector<FileWords> survey_vectors(const std::vector<VectorFile>& files, Threads& threads,
                                      Log& log) {
  std::vector<FileWords> found(files.size());
  threads.for_each(files.size(), [&](std::size_t i, std::size_t /*thread*/) {
    found[i] = survey_file(files[i]);
  });
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!found[i].remark.empty()) log.say(found[i].remark);
    if (found[i].dim == found[0].dim) continue;
    throw Error(fmt::format("{} has {} dimensions and {} has {}; import them into separate runs",
                            files[0].path.string(), found[0].dim, files[i].path.string(),
                            found[i].dim));
  }
  return found;
}

// Such files list frequent words first, so words go by their earliest place in any of them.
std::vector<std::string> joint_vocabulary(const std::vector<FileWords>& found, std::size_t longest,
                                          WordIds& ids) {
  std::vector<std::string> words;
  for (std::size_t place = 0; place < longest; ++place) {
    for (const FileWords& file : found) {
      if (place < file.words.size() && ids.emplace(file.words[place], words.size()).second) {
        words.push_back(file.words[place]);
      }
    }
  }
  return words;
}

void check_shared_words(const std::vector<VectorFile>& files, const std::vector<FileWords>& found,
                        std::size_t target) {
  const std::size_t least = train::least_shared_words(found[target].dim);
  const std::unordered_set<std::string_view> words(found[target].words.begin(),
                                                   found[target].words.end());
  for (std::size_t i = 0; i < files.size(); ++i) {
    const auto shared = static_cast<std::size_t>(std::ranges::count_if(
        found[i].words, [&](const std::string& word) { return words.contains(word); }));
    if (i == target || shared >= least) continue;
    throw Error(fmt::format(
        "{} shares {} words with {}, and aligning {} dimensions takes {}. See that they spell "
        "words alike, as in letter case and tags; give --no-align if they are in one space "
        "already; or import them into separate runs",
        files[i].path.string(), shared, files[target].path.string(), found[i].dim, least));
  }
}

Embeddings load_vectors(const VectorFile& file, const FileWords& found, const WordIds& ids) {
  Embeddings model{.positions = 0, .input = Matrix(found.words.size(), found.dim)};
  for (const std::string& word : found.words) model.words.push_back(ids.at(word));
  const std::vector<WordId> in_file_order = model.words;
  std::ranges::sort(model.words);
  std::size_t place = 0;
  read_word2vec(file, [&](const std::string& word, std::span<const float> vector) {
    const bool counts = place < found.words.size() && word == found.words[place] &&
                        vector.size() == found.dim && !is_zero_vector(vector);
    if (!counts) return;
    const auto row =
        std::ranges::lower_bound(model.words, in_file_order[place++]) - model.words.begin();
    std::ranges::copy(vector, model.input.row(static_cast<std::size_t>(row)).begin());
  });
  if (place != found.words.size()) {
    throw Error(fmt::format("{} changed while it was read; import it again", file.path.string()));
  }
  return model;
}

}  // namespace

void import_vectors(ImportOptions options, Threads& threads, Log& log) {
  settle_slices(options);
  const std::vector<VectorFile>& files = options.files;
  const std::vector<FileWords> found = survey_vectors(files, threads, log);
  const auto largest = static_cast<std::size_t>(
      std::ranges::max_element(found, {}, [](const FileWords& f) { return f.words.size(); }) -
      found.begin());
  if (options.align && files.size() > 1) check_shared_words(files, found, largest);
  WordIds ids;
  store::Inventory inventory{.words = joint_vocabulary(found, found[largest].words.size(), ids),
                             .ordered = options.ordered};

  RunFolder run(options.out, {}, options.lock);
  run.begin_import(options.overwrite);
  const Embeddings target = load_vectors(files[largest], found[largest], ids);
  for (std::size_t i = 0; i < files.size(); ++i) {
    Embeddings model = i == largest ? Embeddings() : load_vectors(files[i], found[i], ids);
    std::string how;
    if (options.align && i != largest) {
      const std::size_t shared = train::rotate_onto(model, target, threads);
      how = fmt::format(", aligned with {} on {} of them", files[largest].slice, shared);
    }
    store::write_model({}, run.folder().slice_model(files[i].slice), i == largest ? target : model,
                       inventory.words.size(), {});
    log.say(fmt::format("imported {}: {} words{}", files[i].slice, found[i].words.size(), how));
    inventory.slices.push_back(files[i].slice);
  }
  store::write_inventory(run.folder().imported(), inventory);
}

}  // namespace lexdrift::pipeline
