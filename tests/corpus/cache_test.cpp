#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "corpus/building/numbering.hpp"
#include "corpus/encoding/lexicon.hpp"
#include "lexdrift/base/error.hpp"
#include "prepared.hpp"

namespace lexdrift::corpus {
namespace {

// Calls `visit(word, excerpt)` for each token that training sees.
template <class Visit>
void for_each_excerpt(const CachedText& text, std::size_t context, Visit visit) {
  Passage passage;
  for (std::uint64_t block = 0; block < text.blocks(); ++block) {
    text.read(block, passage);
    for (std::size_t i = passage.begin; i < passage.end; ++i) {
      if (passage.tokens[i] == kSentenceEnd) continue;
      visit(passage.tokens[i], text.excerpt(block, i - passage.begin, context));
    }
  }
}

// Documents of three years in turn. The form "7:12" is token 12 of document 7.
struct NumberedCorpus {
  NumberedCorpus() {
    std::mt19937 random(1);
    for (std::size_t document = 0; document < 60; ++document) {
      text += fmt::format("<doc id=\"d{}\" year=\"{}\">\n<s>\n", document, 2000 + document % 3);
      lengths.push_back(document % 20 == 0 ? 3000 : 1 + random() % 40);
      for (std::size_t token = 0; token < lengths.back(); ++token) {
        text += fmt::format("{}:{}\tl{}\n", document, token, token % 50);
        if (random() % 12 == 0) text += "</s>\n<s>\n";
      }
      text += "</s>\n</doc>\n";
    }
  }
  static Options options(std::uint64_t piece_bytes) {
    return {.columns = {"word", "lemma"}, .slice_by = "year", .piece_bytes = piece_bytes};
  }

  std::string text;
  std::vector<std::size_t> lengths;
};

TEST(Cache, AlignsFormsDocumentsAndSlicesWithTheWords) {
  constexpr std::size_t kContext = 5;
  const NumberedCorpus corpus;
  for (const std::uint64_t bytes : {700, 1 << 20}) {
    const Prepared prepared("a.vert", corpus.text, NumberedCorpus::options(bytes));
    const Cache cache(prepared.path());
    std::vector<std::size_t> seen(corpus.lengths.size());
    for (std::size_t slice = 0; slice < 3; ++slice) {
      for_each_excerpt(cache.text(slice), kContext, [&](WordId word, const Excerpt& excerpt) {
        const std::size_t document = std::stoul(excerpt.document.substr(1));
        const std::size_t token = seen.at(document)++;
        ASSERT_EQ(document % 3, slice);
        ASSERT_EQ(excerpt.slice, slice);
        ASSERT_EQ(cache.word(word), fmt::format("l{}", token % 50));
        ASSERT_EQ(excerpt.tokens[excerpt.node].word, word);
        std::string expected;
        const std::size_t end = std::min(token + kContext + 1, corpus.lengths[document]);
        for (std::size_t i = token - std::min(token, kContext); i < end; ++i) {
          expected += fmt::format("{}{}:{}", expected.empty() ? "" : " ", document, i);
        }
        ASSERT_EQ(spell(excerpt.tokens), expected);
      });
    }
    EXPECT_EQ(seen, corpus.lengths);

    const Stretches all = cache.stretches();
    for (std::size_t document = 0; document < seen.size(); ++document) {
      const Range range = all.documents[document % 3].at(document / 3);
      std::vector<WordId> words;
      std::size_t tokens = 0;
      for (std::uint64_t i = range.begin; i < range.end; ++i) {
        cache.read(all.stretches[i], words);
        tokens += all.tokens[i];
      }
      std::erase(words, kSentenceEnd);
      ASSERT_EQ(tokens, corpus.lengths[document]);
      ASSERT_EQ(words.size(), tokens);
      ASSERT_EQ(cache.word(words.back()), fmt::format("l{}", (tokens - 1) % 50));
    }
  }
}

TEST(Cache, NamesADocumentWithoutAnIdByItsFirstLine) {
  std::string content = "<corpus>\n<doc>\n";
  for (int token = 0; token < 500; ++token) content += "word\n";
  const Prepared prepared("a.vert", content, {.piece_bytes = 100});
  const Cache cache(prepared.path());
  ASSERT_GT(cache.stretches().stretches.size(), 10U);
  for_each_excerpt(cache.text(0), 0,
                   [](WordId, const Excerpt& excerpt) { ASSERT_EQ(excerpt.document, "a.vert:2"); });
}

std::string as_read_back(const std::string& name, const std::string& content) {
  const Prepared prepared(name, content, {.lowercase = true});
  const Cache cache(prepared.path());
  return spell(cache.text(0).excerpt(0, 0, 100).tokens);
}

TEST(Cache, SpellsTheTextAsItStood) {
  EXPECT_EQ(as_read_back("a.txt", "“It's (so)\n far,” he said. No!"),
            "“It's (so) far,” he said. No!");
  EXPECT_EQ(as_read_back("a.vert", "Yes\n<g/>\n,\nno\n"), "Yes, no");
  EXPECT_EQ(
      as_read_back("a.conllu",
                   "1-2\tIm\t_\t_\t_\t_\t_\t_\t_\t_\n1\tIn\tin\t_\t_\t_\t_\t_\t_\t_\n"
                   "2\tdem\tder\t_\t_\t_\t_\t_\t_\t_\n3\tÖl\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
                   "4\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_\n\n0\tJa\t_\t_\t_\t_\t_\t_\t_\t_\n"),
      "Im Öl. Ja");
  EXPECT_EQ(
      as_read_back("a.xml",
                   "<TEI><text><w join='right'>Ja</w><pc>,</pc><w>Öl<c>!</c></w></text></TEI>"),
      "Ja, Öl!");
}

TEST(Cache, FindsTheBlocksThatHoldAWord) {
  std::string content;
  for (int line = 0; line < 5000; ++line) content += line % 1700 == 0 ? "a needle\n" : "a b\n";
  const Prepared prepared("a.tok", content, {.min_count = 1});
  const Cache cache(prepared.path());
  const CachedText text = cache.text(0);
  constexpr WordId kNeedle = 2;
  std::vector<std::uint64_t> expected;
  Passage passage;
  for (std::uint64_t block = 0; block < text.blocks(); ++block) {
    text.read(block, passage);
    if (std::ranges::count(passage.tokens, kNeedle) > 0) expected.push_back(block);
  }
  EXPECT_EQ(expected.size(), 3U);
  EXPECT_EQ(text.blocks_with(kNeedle, {0, text.blocks()}), expected);
}

TEST(Cache, SumsAndStoresCountsPast32Bits) {
  constexpr std::uint64_t kBillion = 1'000'000'000;
  Tally types;
  types.add(SurfaceType().signature(), 0);
  for (int worker = 0; worker < 2; ++worker) {
    types.add(SurfaceType{"of", "of"}.signature(), 2 * kBillion);
    types.add(SurfaceType{"the", "the"}.signature(), 3 * kBillion);
    types.add(SurfaceType{"The", "the"}.signature(), kBillion + 1);
  }
  const std::string bytes = Numbering(types, 5, nullptr).vocabulary.table();
  const StringTable vocabulary(bytes);
  ASSERT_EQ(vocabulary.size(), 2U);
  EXPECT_EQ(vocabulary[0], "the");
  EXPECT_EQ(vocabulary.values()[0], 8 * kBillion + 2);
  EXPECT_EQ(vocabulary.values()[1], 4 * kBillion);
}

void read_everything(const std::filesystem::path& folder) {
  const Cache cache(folder);
  cache.rare_count("x");
  for (std::size_t slice = 0; slice < cache.slices().size(); ++slice) {
    trained_words(cache, cache.text(slice));
    cache.text(slice).excerpt(0, 0, 1);
  }
}

TEST(Cache, NoticesDamageToEachOfItsFiles) {
  const Prepared prepared("a.vert", NumberedCorpus().text, NumberedCorpus::options(1 << 20));
  std::size_t files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(prepared.path() / "0")) {
    SCOPED_TRACE(entry.path().filename());
    std::ifstream file(entry.path());
    const std::string whole(std::istreambuf_iterator<char>(file), {});
    std::string flipped = whole;
    flipped.at(whole.size() / 2) ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, whole.size() - 1)}) {
      std::ofstream(entry.path()) << damaged;
      EXPECT_THROW(read_everything(prepared.path()), Error);
    }
    std::ofstream(entry.path()) << whole;
    ++files;
  }
  EXPECT_EQ(files, kTables + 1U);
  EXPECT_NO_THROW(read_everything(prepared.path()));
}

}  // namespace
}  // namespace lexdrift::corpus
