#include "corpus/formats/format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "corpus/text/unicode.hpp"
#include "lexdrift/base/error.hpp"

namespace lexdrift::corpus {
namespace {

constexpr std::array kFormats = {&kText, &kTokens, &kVertical, &kConllu, &kTei, &kJsonLines, &kCsv};

}  // namespace

const Format& format_named(std::string_view name) {
  const std::string folded = fold_name(name);
  for (const Format* format : kFormats) {
    if (format->name == folded) return *format;
  }
  if (folded == "tsv") return kCsv;
  throw UsageError(fmt::format("--format is one of {}, and not \"{}\"", format_names(), name));
}

const Format* format_of_extension(std::string_view extension) {
  if (extension.empty()) return &kText;
  for (const Format* format : kFormats) {
    const std::vector<std::string> own = split(format->extensions, ',');
    if (std::ranges::find(own, extension) != own.end()) return format;
  }
  return nullptr;
}

std::string format_names() {
  std::string names;
  for (const Format* format : kFormats) names.append(names.empty() ? "" : "|").append(format->name);
  return names;
}

}  // namespace lexdrift::corpus
