#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "lexdrift/query/run.hpp"

// A run in the browser. In a build without LEXDRIFT_EXPLORER, both functions throw an Error.
namespace lexdrift::explorer {

struct ServeOptions {
  std::uint16_t port = 0;   // 0 takes a free one
  std::size_t threads = 1;  // for each question
};

// Answers on the loopback address until the process ends. Calls `listening` once it does.
void serve(const query::Run& run, const ServeOptions& options,
           const std::function<void(const std::string& url, int port)>& listening);

struct ReportOptions {
  std::filesystem::path folder;
  std::vector<std::string> words;
  bool with_text = false;
  std::size_t threads = 1;
};

// Returns the page's path. It replaces the files of an earlier report there, and no others.
std::filesystem::path write_report(const query::Run& run, const ReportOptions& options);

}  // namespace lexdrift::explorer
