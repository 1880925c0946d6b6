#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "explorer/answers.hpp"
#include "explorer/page.hpp"
#include "explorer/report_folder.hpp"
#include "lexdrift/explorer/explorer.hpp"
#include "lexdrift/query/table_text.hpp"

namespace lexdrift::explorer {
namespace {

// A question that the views put when their address sets no option.
struct Entry {
  std::string file;
  Question question;
};

// Fit for a file's name on any system. The number keeps words apart that differ in case or marks.
std::string file_stem(std::size_t number, const std::string& word) {
  constexpr std::size_t kMostBytes = 40;
  std::string stem;
  for (const char c : word) {
    const auto byte = static_cast<unsigned char>(c);
    if (stem.size() >= kMostBytes && (byte & 0xC0) != 0x80) break;
    stem += byte >= 0x80 || std::isalnum(byte) != 0 ? c : '_';
  }
  return fmt::format("{}-{}", number, stem);
}

std::vector<Entry> entries_for(const query::Run& run, const std::vector<std::string>& words,
                               bool with_text) {
  std::vector<Entry> entries{{"slices", {"slices"}},
                             {"settings", {"settings"}},
                             {"methods", {"methods"}},
                             {"ranking", {"rank"}}};
  if (std::ranges::count(rankings(run), "typicality") != 0) {
    entries.push_back({"typical", {"rank", {{"by", "typicality"}, {"each", "1"}, {"top", "8"}}}});
  }
  if (run.file().has_base()) entries.push_back({"distances", {"distances"}});
  if (run.file().map()) entries.push_back({"map", {"map"}});

  std::vector<std::string> of_word{"series", "neighbours", "curve", "neighbourhood"};
  if (!run.imported()) of_word.emplace_back("collocates");
  if (with_text) of_word.emplace_back("concordance");
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const std::string& name : of_word) {
      entries.push_back(
          {fmt::format("{}-{}", file_stem(i + 1, words[i]), name), {name, {{"word", words[i]}}}});
    }
  }
  return entries;
}

// As `keyOf` in pages/app/source.ts spells it.
std::string key_of(const Question& question) {
  std::string key = question.name;
  for (const auto& [name, value] : question.parameters) key += fmt::format("\n{}={}", name, value);
  return key;
}

}  // namespace

std::filesystem::path write_report(const query::Run& run, const ReportOptions& options) {
  run.need_measures();
  if (options.with_text) run.cache("--with-text");
  std::vector<std::string> words;
  for (const std::string& typed : options.words) {
    const std::string& word = run.words()[run.word(typed)];
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }

  ReportFiles files;
  std::vector<std::string> answers;
  for (const auto& [stem, question] : entries_for(run, words, options.with_text)) {
    const query::Table table = answer(run, question, options.threads);
    const std::string file = stem + ".csv";
    files[file] = query::as_csv(table);
    answers.push_back(fmt::format(R"({}: {{"file": {}, "table": {}}})",
                                  query::json_string(key_of(question)), query::json_string(file),
                                  json_answer(table)));
  }
  const std::string index = "index.html";
  files[index] =
      page(run, fmt::format(R"({{"words": {}, "text": {}, "answers": {{{}}}}})", json_list(words),
                            options.with_text, fmt::join(answers, ",")));
  replace_report(options.folder, files);
  return options.folder / index;
}

}  // namespace lexdrift::explorer
