#include "lexdrift/query/export.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <sstream>
#include <unordered_set>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "query/vectors.hpp"

namespace lexdrift::query {
namespace {

// Two words never get the same spelling, and one that needs no change keeps its own.
std::vector<std::string> exported_words(const Run& run, const store::ModelFile& model,
                                        std::vector<std::string>& remarks) {
  const auto separates = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  std::unordered_set<std::string> taken(run.words().begin(), run.words().end());
  std::vector<std::string> words;
  std::size_t changed = 0;
  std::string example;
  for (const WordId id : model.words()) {
    std::string& word = words.emplace_back(run.words()[id]);
    if (std::ranges::none_of(word, separates)) continue;
    std::ranges::replace_if(word, separates, '_');
    while (!taken.insert(word).second) word += '_';
    if (changed++ == 0) example = corpus::abridge(word);
  }
  if (changed != 0) {
    remarks.push_back(
        fmt::format("White space became _ in {} of the words, such as '{}'.", changed, example));
  }
  return words;
}

void write_entries(const store::ModelFile& model, const std::vector<std::string>& words,
                   bool binary, const std::filesystem::path& path) {
  std::ofstream file(path, std::ios::binary);
  file << words.size() << ' ' << model.dim() << '\n';
  Threads alone(1);  // so the words come in order
  std::string entry;
  scan_layer(model, Layer::kInput, alone, [&](std::size_t row, std::span<const float> vector) {
    entry = words[row];
    if (binary) {
      entry.append(" ").append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
    } else {
      for (const float value : vector) {
        fmt::format_to(std::back_inserter(entry), FMT_COMPILE(" {}"), value);
      }
    }
    if (!(file << entry << '\n')) throw_file_error("write", path);
  });
  file.close();
  if (!file) throw_file_error("write", path);
}

// As a word2vec file does, with a line of two numbers.
bool starts_as_vectors(const std::filesystem::path& path) {
  std::array<char, 64> line{};
  std::istringstream fields(std::ifstream(path).getline(line.data(), line.size()) ? line.data()
                                                                                  : "");
  std::uint64_t words = 0;
  std::uint64_t dim = 0;
  return fields >> words >> dim && (fields >> std::ws).eof();
}

// A slip in --to must not cost a model that took days, nor a text.
void check_destination(const Run& run, const std::filesystem::path& to) {
  namespace fs = std::filesystem;
  // gensim goes by the name, and would try to unpack the file.
  if (corpus::without_compression(to.native()) != to.native()) {
    throw UsageError(
        fmt::format("--to {} is named as an archive; export first, then compress", to.string()));
  }
  if (!fs::exists(to)) return;
  if (!fs::is_regular_file(to)) throw UsageError(fmt::format("--to {} is not a file", to.string()));
  const store::Folder& folder = run.file().folder();
  const std::string full = fs::canonical(to).string() + '/';
  for (const fs::path& own : {folder.results(), folder.record(), folder.imported(), folder.cache(),
                              folder.models(), folder.measures(), folder.checkpoints()}) {
    if (!full.starts_with(fs::weakly_canonical(fs::absolute(own)).string() + '/')) continue;
    throw UsageError(fmt::format("--to {} is a part of the run; choose another", to.string()));
  }
  if (fs::is_empty(to) || starts_as_vectors(to)) return;
  throw UsageError(fmt::format("--to {} exists and holds no vectors; choose another, or remove it",
                               to.string()));
}

}  // namespace

std::vector<std::string> export_vectors(const Run& run, const ExportRequest& request) {
  if (request.slice.empty() && run.slices().size() != 1) {
    throw UsageError("give --slice, with a slice that lexdrift info lists or with base");
  }
  check_destination(run, request.to);
  const store::ModelFile model =
      run.model(request.slice.empty() ? 0 : run.slice_or_base(request.slice));
  std::vector<std::string> remarks{fmt::format("Wrote {} vectors of {} dimensions to {}.",
                                               model.words().size(), model.dim(),
                                               request.to.string())};
  // Through a link, rather than over it.
  const std::filesystem::path to = weakly_canonical(absolute(request.to));
  try {
    write_entries(model, exported_words(run, model, remarks), request.binary, partial_name(to));
  } catch (const Error&) {
    std::error_code ignored;
    std::filesystem::remove(partial_name(to), ignored);
    throw;
  }
  publish(to);
  return remarks;
}

}  // namespace lexdrift::query
