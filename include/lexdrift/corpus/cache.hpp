#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/base/text.hpp"
#include "lexdrift/base/threads.hpp"
#include "lexdrift/base/word.hpp"

namespace lexdrift::corpus {

class Volume;

// The word id of a token that is shown but not counted.
inline constexpr WordId kPunctuation = 0xFFFFFFFD;

struct Slice {
  std::string name;
  std::uint64_t tokens = 0;  // rare words included, punctuation not
  std::uint64_t documents = 0;
  bool added = false;  // came later than the vocabulary, so it is not part of whole_text()
};

// A token as it stood in the input.
struct SurfaceToken {
  std::string_view form;  // empty for the later words of a contraction; lives as long as the cache
  WordId word = 0;        // or kRareWord, or kPunctuation
  bool glued = false;     // no space stood before it
};

// The forms with their spaces, but none before the first.
std::string spell(std::span<const SurfaceToken> tokens);

// A token amid its document.
struct Excerpt {
  std::string document;              // its id, or else its file and line
  std::optional<std::size_t> slice;  // none for text that counts towards the base only
  std::vector<SurfaceToken> tokens;
  std::size_t node = 0;  // the token that was asked for
};

// The text that one document has in one block.
struct Stretch {
  std::uint64_t block = 0;
  std::uint32_t volume = 0;
  std::uint16_t first_cell = 0;  // in the block
  std::uint16_t cells = 0;
};

// The text of all slices, in the smallest pieces that can be read by themselves.
struct Stretches {
  std::vector<Stretch> stretches;
  std::vector<std::uint16_t> tokens;          // of each; estimated where a document has several
  std::vector<std::vector<Range>> documents;  // by slice, as ranges of stretches
};

// A slice's text, or the whole corpus. It must not outlive its cache.
class CachedText : public Text {
 public:
  std::uint64_t blocks() const override;
  void read(std::uint64_t block, Passage& passage) const override;
  std::span<const std::uint64_t> counts() const override { return counts_; }

  // Those of `range` that may hold the word, ascending: all that do, and a few that do not.
  // Several times faster than reading them.
  std::vector<std::uint64_t> blocks_with(WordId word, Range range) const;

  // The surface text around `passage.tokens[passage.begin + index]` as `read(block, passage)` gives
  // it, with up to `context` tokens on each side. It crosses sentence ends, but not documents.
  Excerpt excerpt(std::uint64_t block, std::size_t index, std::size_t context) const;

 private:
  friend class Cache;
  CachedText() = default;
  std::uint64_t stored_block(std::uint64_t block) const;

  const Volume* volume_ = nullptr;
  std::optional<std::span<const std::uint64_t>> blocks_;  // none means all of the volume's
  std::span<const std::uint64_t> counts_;
  std::vector<std::size_t> slices_;  // the cache's number for each of the volume's slices
};

// A prepared corpus. Its files are mapped, and whatever is read from them is first compared with
// a checksum: damage throws an Error. Any thread may call anything.
class Cache {
 public:
  explicit Cache(const std::filesystem::path& folder);
  Cache(Cache&&) noexcept;
  Cache& operator=(Cache&&) noexcept;
  ~Cache();

  // The vocabulary, by falling count in whole_text() and then by bytes.
  std::size_t words() const;
  std::string_view word(WordId id) const;
  std::span<const std::uint64_t> counts() const;

  // Calls `visit(word, count)` for the words that were seen but are not in the vocabulary. A word
  // comes once more for each later addition of slices that has it.
  void for_each_rare_word(const std::function<void(std::string_view, std::uint64_t)>& visit) const;
  // How often a word outside the vocabulary was seen.
  std::uint64_t rare_count(std::string_view word) const;
  // A word as a user typed it, in the vocabulary's form: NFC, and lower case if the corpus is.
  std::string normalise(std::string_view word) const;

  const std::vector<Slice>& slices() const { return slices_; }
  bool ordered() const;
  std::span<const std::uint64_t> counts(std::size_t slice) const;

  std::uint64_t tokens() const;  // of whole_text(), rare words included
  const std::string& unit() const;
  const std::string& format() const;

  CachedText text(std::size_t slice) const;
  // What the vocabulary was counted on: the first slices, and the text that is in none.
  CachedText whole_text() const;

  Stretches stretches() const;
  // Appends its word ids and marks, and ends the sentence.
  void read(const Stretch& stretch, std::vector<WordId>& tokens) const;

 private:
  struct Home {
    std::size_t volume;
    std::size_t slice;
  };
  CachedText volume_text(std::size_t volume) const;

  std::vector<std::unique_ptr<Volume>> volumes_;  // the first input, then each addition
  std::vector<Slice> slices_;
  std::vector<Home> homes_;
  std::vector<std::vector<std::size_t>> numbers_;  // the inverse of homes_
};

}  // namespace lexdrift::corpus
