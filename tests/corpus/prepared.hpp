#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "lexdrift/corpus/prepare.hpp"
#include "support/shared_folder.hpp"

namespace lexdrift::corpus {

// One file, read into a cache in a temporary folder.
class Prepared {
 public:
  Prepared(const std::string& name, const std::string& content, Options options,
           std::size_t threads = 2) {
    options.input = {folder_.path() / name};
    std::ofstream(options.input[0]) << content;
    Log silent(stderr, false);
    build_cache(options, path(), {comm::Communicator(), threads, silent});
  }

  std::filesystem::path path() const { return folder_.path() / "cache"; }

 private:
  testing::SharedFolder folder_;
};

// The words that training sees, with "?" for a rare one and "|" for the end of a sentence.
inline std::string trained_words(const Cache& cache, const Text& text) {
  std::string words;
  Passage passage;
  for (std::uint64_t block = 0; block < text.blocks(); ++block) {
    text.read(block, passage);
    for (std::size_t i = passage.begin; i < passage.end; ++i) {
      const WordId word = passage.tokens[i];
      if (word == kSentenceEnd && (words.empty() || words.ends_with("| "))) continue;
      words += word == kSentenceEnd ? "|" : word == kRareWord ? "?" : cache.word(word);
      words += ' ';
    }
  }
  return words;
}

}  // namespace lexdrift::corpus
