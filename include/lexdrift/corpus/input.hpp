#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "lexdrift/corpus/options.hpp"

namespace lexdrift::corpus {

struct InputFile {
  std::filesystem::path path;
  std::string name;  // the path below the folder that holds all the input; the same on any machine
  std::uint64_t bytes = 0;
};

// The corpus files that the options select, sorted by name; an error if there are none. In
// folders it passes over hidden files, READMEs, licences, INI files, runs and the metadata table.
std::vector<InputFile> list_input(const Options& options);

// A small file as UTF-8, from UTF-8 or from what its byte order mark says. Invalid bytes are an
// error that names the line.
std::string read_text_file(const std::filesystem::path& path);

}  // namespace lexdrift::corpus
