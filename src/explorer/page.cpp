#include "explorer/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "explorer/answers.hpp"
#include "lexdrift/corpus/strings.hpp"
#include "lexdrift/query/measures.hpp"
#include "lexdrift/query/table_text.hpp"

namespace lexdrift::explorer {
namespace {

// Defines kBeforeData and kAfterData; pages/bundle.js writes it.
#include <page.inc>

std::string json_run(const query::Run& run) {
  const store::ResultsFile& file = run.file();
  const std::string name = std::filesystem::canonical(file.folder().root() / ".").filename();
  return fmt::format(
      R"({{"name": {}, "words": {}, "slices": {}, "ordered": {}, "base": {}, "counted": {}, )"
      R"("text": {}, "map": {}, "structured": {}, "tested": {}, "rankings": {}}})",
      query::json_string(corpus::abridge(name, std::string::npos)), run.words().size(),
      json_list(run.slices()), file.inventory().ordered,
      file.has_base() ? query::json_string(run.name(query::kBase)) : "null", !run.imported(),
      run.has_text(), file.map().has_value(), run.setting("model") == "structured",
      query::has_null(run), json_list(rankings(run)));
}

}  // namespace

std::string json_list(const std::vector<std::string>& texts) {
  std::vector<std::string> quoted(texts.size());
  std::ranges::transform(texts, quoted.begin(), query::json_string);
  return fmt::format("[{}]", fmt::join(quoted, ", "));
}

std::string json_answer(const query::Table& table) {
  return fmt::format(R"({{"columns": {}, "remarks": {}, "rows": {}}})", json_list(table.columns),
                     json_list(table.remarks), query::as_json(table));
}

std::string json_failure(const std::string& message) {
  return fmt::format(R"({{"error": {}}})", query::json_string(message));
}

std::string page(const query::Run& run, std::string_view report) {
  std::string html = kBeforeData;
  // Only a '<' can end the element that holds the data, and JSON has one only inside strings.
  for (const char c : fmt::format(R"({{"run": {}, "report": {}}})", json_run(run), report)) {
    if (c == '<') {
      html += "\\u003c";
    } else {
      html += c;
    }
  }
  return html + kAfterData;
}

}  // namespace lexdrift::explorer
