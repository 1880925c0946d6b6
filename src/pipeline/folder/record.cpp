// The record is text, one fact a line, with quoted strings. Its last line is a checksum of the
// rest.
#include "lexdrift/pipeline/record.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>
#include <iomanip>
#include <sstream>
#include <string_view>
#include <system_error>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"
#include "lexdrift/store/folder.hpp"

namespace lexdrift::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kMagic = "lexdrift-run";
constexpr int kVersion = 1;

std::string checksum_line(std::string_view body) {
  return fmt::format("checksum {:016x}\n", XXH3_64bits(body.data(), body.size()));
}

}  // namespace

std::string to_text(const Record& record) {
  std::ostringstream text;
  text << std::hex << kMagic << ' ' << kVersion << "\nid " << record.run_id << '\n';
  if (record.imported) text << "imported\n";
  if (record.vocabulary != 0) text << "vocabulary " << record.vocabulary << '\n';
  for (const Setting& setting : record.settings) {
    text << "option " << setting.name;
    for (const std::string& value : setting.values) text << ' ' << std::quoted(value);
    text << '\n';
  }
  for (const InputMark& input : record.inputs) {
    text << "file " << std::quoted(input.name) << ' ' << input.content << ' ' << input.stamp
         << '\n';
  }
  return text.str() + checksum_line(text.str());
}

Record parse_record(const std::string& text, const fs::path& path) {
  std::istringstream fields(text);
  std::string word;
  int version = 0;
  fields >> std::hex >> word >> version;
  if (word == kMagic && version > kVersion) {
    throw Error(fmt::format("{} was written by a later version of lexdrift; use that version",
                            path.string()));
  }
  const std::string_view body = std::string_view(text).substr(0, text.rfind("checksum "));
  if (text.substr(body.size()) != checksum_line(body)) {
    throw Error(fmt::format(
        "{} is damaged or was edited, so it is not known what the folder's files were made from; "
        "restore it, or choose another --out",
        path.string()));
  }
  Record record;
  while (fields >> word && word != "checksum") {
    if (word == "id") {
      fields >> record.run_id;
    } else if (word == "imported") {
      record.imported = true;
    } else if (word == "vocabulary") {
      fields >> record.vocabulary;
    } else if (word == "option") {
      Setting& setting = record.settings.emplace_back();
      fields >> setting.name;
      while (fields.peek() == ' ') fields >> std::quoted(setting.values.emplace_back());
    } else {
      InputMark& input = record.inputs.emplace_back();
      fields >> std::quoted(input.name) >> input.content >> input.stamp;
    }
  }
  return record;
}

bool holds_run(const fs::path& folder) {
  const fs::path path = store::Folder(folder).record();
  std::error_code unreadable;
  std::string word;
  return fs::is_regular_file(path, unreadable) &&
         std::ifstream(path) >> std::setw(kMagic.size() + 1) >> word && word == kMagic;
}

std::optional<Record> read_record(const fs::path& out) {
  const fs::path path = store::Folder(out).record();
  if (!fs::exists(path)) return std::nullopt;
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw_file_error("read", path);
  std::ostringstream text;
  text << file.rdbuf();
  return parse_record(text.str(), path);
}

}  // namespace lexdrift::pipeline
