#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/encoding/encoder.hpp"
#include "corpus/text/key_table.hpp"

namespace lexdrift::corpus {

// Cuts running text into words and sentences by ICU's rules (Unicode Standard Annex 29), and hands
// them to the encoder. A single line end counts as a space, since much text is wrapped; a blank
// line ends the sentence.
//
// No word reaches across white space, so ICU is asked about each different run between spaces just
// once, and about sentences only where a run holds a mark that can end one.
class Segmenter {
 public:
  enum Sentences : std::uint8_t { kFindSentences, kWithinSentence };

  Segmenter(Lexicon& lexicon, Encoder& encoder);
  ~Segmenter();

  // The last sentence stays open, unless the text ends it.
  void feed(std::string_view text, Sentences sentences = kFindSentences);
  void feed_padded(std::string_view text, Sentences sentences = kFindSentences);

  // The line ends so far in the text last fed.
  std::uint64_t lines() const { return lines_; }

 private:
  class Breaks;

  std::uint32_t analyse(std::string_view run);
  void emit(std::uint32_t analysis, std::string_view run, std::string_view rest, bool sentences);

  Lexicon& lexicon_;
  Encoder& encoder_;
  std::unique_ptr<Breaks> words_;
  std::unique_ptr<Breaks> sentences_;
  KeyTable known_;  // for each run a type, or kListed plus a place in `lists_`
  // For each: the number of tokens, whether a sentence may end, then each one's type and offset.
  std::vector<std::uint32_t> lists_;
  std::string copy_;
  std::string window_;
  std::uint64_t lines_ = 0;
};

}  // namespace lexdrift::corpus
