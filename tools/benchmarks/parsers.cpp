// What `prepare` is compared with: a format's parsing library alone, and then ICU's words and
// sentences of the text that it found. One thread; prints the seconds of each, and the segments.
//   bench_parsers text|tei|jsonl|csv FILE...

#include <csv.h>
#include <expat.h>
#include <fmt/core.h>
#include <simdjson.h>
#include <unicode/brkiter.h>
#include <unicode/locid.h>
#include <unicode/utext.h>

#include <memory>
#include <string>
#include <string_view>

#include "lexdrift/base/log.hpp"

namespace {

bool parse_xml(std::string_view bytes, std::string& text) {
  XML_Parser parser = XML_ParserCreate(nullptr);
  XML_SetUserData(parser, &text);
  XML_SetElementHandler(
      parser, [](void*, const char*, const char**) {},
      [](void* to, const char*) { static_cast<std::string*>(to)->push_back(' '); });
  XML_SetCharacterDataHandler(parser, [](void* to, const char* piece, int size) {
    static_cast<std::string*>(to)->append(piece, static_cast<std::size_t>(size));
  });
  const bool whole = XML_Parse(parser, bytes.data(), static_cast<int>(bytes.size()), 1) != 0;
  XML_ParserFree(parser);
  return whole;
}

bool parse_json(const simdjson::padded_string& bytes, std::string& text) {
  simdjson::dom::parser parser;
  for (const simdjson::dom::element record : parser.parse_many(bytes)) {
    text.append(std::string_view(record["text"])).append("\n");
  }
  return true;
}

bool parse_csv(std::string_view bytes, std::string& text) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT);
  csv_set_blk_size(&parser, 1 << 16);
  const auto add_cell = [](void* cell, std::size_t size, void* to) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(cell), size).append("\n");
  };
  const std::size_t read = csv_parse(&parser, bytes.data(), bytes.size(), add_cell, nullptr, &text);
  csv_free(&parser);
  return read == bytes.size();
}

std::size_t count_segments(icu::BreakIterator& breaks, std::string_view text, UErrorCode& status) {
  const icu::LocalUTextPointer utf8(
      utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
  breaks.setText(utf8.getAlias(), status);
  std::size_t segments = 0;
  while (breaks.next() != icu::BreakIterator::DONE) ++segments;
  return segments;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 3) return 2;
  const std::string_view format = argv[1];
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> words(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  const std::unique_ptr<icu::BreakIterator> sentences(
      icu::BreakIterator::createSentenceInstance(icu::Locale::getRoot(), status));
  const lexdrift::Stopwatch all;
  double segmenting = 0;
  std::size_t segments = 0;
  for (int i = 2; i < argc && U_SUCCESS(status) != 0; ++i) {
    const simdjson::padded_string bytes = simdjson::padded_string::load(argv[i]);
    std::string text;
    if (format == "tei" && !parse_xml(bytes, text)) return 1;
    if (format == "jsonl" && !parse_json(bytes, text)) return 1;
    if (format == "csv" && !parse_csv(bytes, text)) return 1;
    const std::string_view found = format == "text" ? std::string_view(bytes) : text;
    const lexdrift::Stopwatch clock;
    segments += count_segments(*words, found, status) + count_segments(*sentences, found, status);
    segmenting += clock.seconds();
  }
  fmt::print("{} {} {}\n", all.seconds() - segmenting, segmenting, segments);
  return U_SUCCESS(status) != 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
