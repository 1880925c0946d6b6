#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "lexdrift/base/word.hpp"

namespace lexdrift {

// Marks among a passage's word ids.
inline constexpr WordId kSentenceEnd = 0xFFFFFFFF;  // also stands at the end of a document
inline constexpr WordId kRareWord = 0xFFFFFFFE;     // a token that is not in the vocabulary

// Tokens of context on each side of a cut through a sentence. It covers the widest window even
// after subsampling has dropped most of them.
inline constexpr std::size_t kPassageMargin = 128;

// A block of text. A block ends at a sentence end unless the sentence is too long for it. Then the
// neighbouring part of that sentence, up to kPassageMargin tokens, stands outside [begin, end) as
// context only. Every token of a text is inside [begin, end) of exactly one passage.
struct Passage {
  std::vector<WordId> tokens;
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Text to train on, in numbered blocks of about 1,000 tokens. Any thread may read any block.
class Text {
 public:
  virtual ~Text() = default;

  virtual std::uint64_t blocks() const = 0;
  virtual void read(std::uint64_t block, Passage& passage) const = 0;

  // Each word's count in this text, by word id.
  virtual std::span<const std::uint64_t> counts() const = 0;
};

}  // namespace lexdrift
