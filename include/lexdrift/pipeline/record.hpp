#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "lexdrift/pipeline/setting.hpp"

namespace lexdrift::pipeline {

// An input file, as it was when the run read it.
struct InputMark {
  std::string name;
  std::uint64_t content = 0;  // a hash of its bytes
  std::uint64_t stamp = 0;    // a hash of its place, size and times: while that holds, so do they
};

// What the files in a run's folder were made from.
struct Record {
  std::string run_id;
  bool imported = false;          // its vectors were trained elsewhere
  std::uint64_t vocabulary = 0;   // a hash of the words and counts, once the text is read
  std::vector<Setting> settings;  // names and values only
  std::vector<InputMark> inputs;
};

std::string to_text(const Record& record);
// `path` is for messages.
Record parse_record(const std::string& text, const std::filesystem::path& path);

// Whether a run has begun in the folder. A text that merely has the record's name does not count.
bool holds_run(const std::filesystem::path& folder);

// Nothing where no run has begun in the folder. Throws if the record is damaged.
std::optional<Record> read_record(const std::filesystem::path& out);

}  // namespace lexdrift::pipeline
