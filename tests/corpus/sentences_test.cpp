// Where sentences end, and that it does not depend on how the input was cut for the workers.

#include <gtest/gtest.h>
#include <unicode/brkiter.h>
#include <unicode/locid.h>

#include <array>
#include <memory>
#include <random>

#include "prepared.hpp"

namespace lexdrift::corpus {
namespace {

std::string sentences_of(const std::string& name, const std::string& content,
                         Options options = {}) {
  options.min_count = 1;
  const Prepared prepared(name, content, options);
  const Cache cache(prepared.path());
  return trained_words(cache, cache.whole_text());
}

// ICU on the whole text, where the reader asks it only about runs between spaces.
std::string sentences_by_icu(const std::string& utf8) {
  UErrorCode status = U_ZERO_ERROR;
  using Breaks = std::unique_ptr<icu::BreakIterator>;
  const Breaks words(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  const Breaks ends(icu::BreakIterator::createSentenceInstance(icu::Locale::getRoot(), status));
  const auto text = icu::UnicodeString::fromUTF8(utf8);
  words->setText(text);
  ends->setText(text);
  std::string result;
  int sentence_end = ends->next();
  for (int begin = 0, end = 0; (end = words->next()) != icu::BreakIterator::DONE; begin = end) {
    if (words->getRuleStatus() >= UBRK_WORD_NONE_LIMIT) {
      text.tempSubStringBetween(begin, end).toUTF8String(result).push_back(' ');
    }
    if (end < sentence_end) continue;
    while (sentence_end != icu::BreakIterator::DONE && sentence_end <= end) {
      sentence_end = ends->next();
    }
    if (!result.empty() && !result.ends_with("| ")) result += "| ";
  }
  return result;
}

TEST(Sentences, OfRunningTextAreThoseOfIcu) {
  constexpr std::array kRuns = {"the",  "of",   "and",   "The",    "Öl",  "öl",      "end.", "e.g.",
                                "U.S.", "3.5",  "1990.", "why?",   "No!", "said.\"", "(a",   "b.)",
                                "“So",  "it's", "x,",    "Слово.", "-",   ".",       "...",  "12"};
  std::mt19937 random(1);
  std::string text;
  for (int i = 0; i < 20'000; ++i) text.append(kRuns[random() % kRuns.size()]).append(" ");
  const std::string expected = sentences_by_icu(text);
  for (const std::uint64_t bytes : {500, 1 << 20}) {
    EXPECT_TRUE(sentences_of("a.txt", text, {.piece_bytes = bytes}) == expected) << bytes;
  }
}

TEST(Sentences, FollowEachFormat) {
  EXPECT_EQ(sentences_of("a.txt", "a\nb\n \nc. D"), "a b | c | D | ");
  EXPECT_EQ(sentences_of("a.tok", "a . b\nc"), "a b | c | ");
  EXPECT_EQ(sentences_of("a.vert", "<s>\na\n.\nb\n</s>\n<p>\n<l>\nc\n</l>\nd\n!\ne\n</p>\nf\n"),
            "a b | c d | e | f | ");
  EXPECT_EQ(
      sentences_of("a.xml", "<TEI><text><head>a</head><p>b\n\nc. D</p><s>e. F</s></text></TEI>"),
      "a | b c | D | e F | ");
  EXPECT_EQ(sentences_of("a.csv", "text\na\nb. C\n"), "a | b | C | ");
}

TEST(Sentences, KeepThePlacesOfRareWords) {
  const Prepared prepared("a.tok", "a x , a\ny a\n", {.min_count = 2});
  const Cache cache(prepared.path());
  EXPECT_EQ(trained_words(cache, cache.text(0)), "a ? a | ? a | ");
  EXPECT_EQ(cache.tokens(), 5U);
  EXPECT_EQ(cache.rare_count("x"), 1U);
}

// More types than fit in one cell, too.
TEST(Sentences, OfAnyLengthAreReadOnceAndWithTheirMargins) {
  constexpr int kLength = 70'000;
  std::string line;
  for (int i = 0; i < kLength; ++i) line.append(std::to_string(i)).append(" ");
  for (const std::uint64_t bytes : {300, 1 << 20}) {
    const Prepared prepared("a.tok", line, {.min_count = 1, .piece_bytes = bytes});
    const Cache cache(prepared.path());
    const CachedText text = cache.text(0);
    ASSERT_TRUE(trained_words(cache, text) == line + "| ");
    Passage passage;
    std::size_t done = 0;
    for (std::uint64_t block = 0; block < text.blocks(); ++block) {
      text.read(block, passage);
      if (passage.tokens.back() == kSentenceEnd) passage.tokens.resize(--passage.end);
      ASSERT_EQ(passage.begin, std::min(done, kPassageMargin));
      for (std::size_t i = 0; i < passage.tokens.size(); ++i) {
        ASSERT_EQ(cache.word(passage.tokens[i]), std::to_string(done + i - passage.begin));
      }
      done += passage.end - passage.begin;
      ASSERT_EQ(passage.tokens.size() - passage.end, std::min(kLength - done, kPassageMargin));
    }
  }
}

}  // namespace
}  // namespace lexdrift::corpus
