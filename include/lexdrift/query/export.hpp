#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lexdrift/base/threads.hpp"
#include "lexdrift/query/run.hpp"

namespace lexdrift::query {

struct ExportRequest {
  std::string slice;  // or the base; may be empty in a run of one slice
  std::filesystem::path to;
  bool binary = false;
};

// Writes the input vectors of a slice's words as a word2vec file, whole or not at all. The format
// has no room for white space in a word, so that becomes '_'. Returns remarks.
std::vector<std::string> export_vectors(const Run& run, const ExportRequest& request,
                                        Threads& threads);

}  // namespace lexdrift::query
