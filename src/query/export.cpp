#include "lexdrift/query/export.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <unordered_set>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::query {
namespace {

// Two words never get the same spelling, and one that needs no change keeps its own.
std::vector<std::string> exported_words(const Run& run, const store::ModelFile& model,
                                        std::vector<std::string>& remarks) {
  const auto separates = [](char c) { return static_cast<unsigned char>(c) <= ' '; };
  std::unordered_set<std::string> taken;
  std::vector<std::string> words;
  std::size_t changed = 0;
  std::string example;
  for (const WordId id : model.words()) {
    std::string& word = words.emplace_back(run.words()[id]);
    if (std::ranges::none_of(word, separates)) continue;
    if (taken.empty()) taken.insert(run.words().begin(), run.words().end());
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

void append_entry(const std::string& word, std::span<const float> vector, bool binary,
                  std::string& text) {
  text += word;
  if (binary) {
    text.append(" ").append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
  } else {
    std::array<char, 32> number{' '};
    for (const float value : vector) {
      text.append(number.data(), fmt::format_to(&number[1], FMT_COMPILE("{}"), value));
    }
  }
  text += '\n';
}

void write_entries(const store::ModelFile& model, const std::vector<std::string>& words,
                   bool binary, const std::filesystem::path& path, Threads& threads) {
  constexpr std::size_t kFloatsOfAThread = std::size_t{1} << 17;
  const std::size_t step = 1 + kFloatsOfAThread / model.dim();
  std::ofstream file(path, std::ios::binary);
  file << words.size() << ' ' << model.dim() << '\n';
  std::vector<std::string> texts(threads.size());
  for (std::size_t batch = 0; batch < words.size(); batch += step * threads.size()) {
    threads.run([&](std::size_t thread) {
      const std::size_t first = std::min(batch + thread * step, words.size());
      const Matrix vectors = model.input(first, std::min(step, words.size() - first));
      std::string text = std::move(texts[thread]);  // its size is on no other thread's cache line
      text.clear();
      for (std::size_t i = 0; i < vectors.rows(); ++i) {
        append_entry(words[first + i], vectors.row(i), binary, text);
      }
      texts[thread] = std::move(text);
    });
    for (const std::string& text : texts) {
      if (!(file << text)) throw_file_error("write", path);
    }
  }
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

std::vector<std::string> export_vectors(const Run& run, const ExportRequest& request,
                                        Threads& threads) {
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
    write_entries(model, exported_words(run, model, remarks), request.binary, partial_name(to),
                  threads);
  } catch (const Error&) {
    std::error_code ignored;
    std::filesystem::remove(partial_name(to), ignored);
    throw;
  }
  publish(to);
  return remarks;
}

}  // namespace lexdrift::query
