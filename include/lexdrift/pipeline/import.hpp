#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lexdrift/base/log.hpp"
#include "lexdrift/base/threads.hpp"

namespace lexdrift::pipeline {

struct VectorFile {
  std::string slice;
  std::filesystem::path path;
  bool binary = false;
};

struct ImportOptions {
  std::filesystem::path out;
  std::vector<VectorFile> files;
  bool ordered = false;  // as given; names that are all numbers order themselves
  bool align = true;     // rotate each onto the one with the most words
  bool overwrite = false;
  bool lock = true;
};

// Stores word2vec files as the slices of a new run, for a job to measure. Nothing in the folder
// changes until every file has been read through.
void import_vectors(ImportOptions options, Threads& threads, Log& log);

}  // namespace lexdrift::pipeline
