// What users type: INI files, dates and the slicing options. Every input goes through all three.

#include <cstdlib>

#include "cli/ini.hpp"
#include "corpus/slicing/rules.hpp"
#include "corpus/slicing/year.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace {

using namespace lexdrift;

void slice_by(const std::vector<cli::IniEntry>& entries) {
  corpus::Options options{.slice_by = "year"};
  std::vector<std::string> values;
  for (const cli::IniEntry& entry : entries) {
    if (entry.key == "period") options.period = entry.value.size();
    (entry.key == "merge"   ? options.merge
     : entry.key == "where" ? options.where
     : entry.key == "order" ? options.order
     : entry.key == "skip"  ? options.skip_slices
                            : values)
        .push_back(entry.value);
  }
  try {
    const corpus::Rules rules(options);
    for (std::string& value : values) value = rules.merged(corpus::clean_value(value));
    rules.put_in_order(values);
  } catch (const UsageError&) {
    return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const int year : corpus::years_in(text)) {
    if (year < 1 || year > 9999) std::abort();
  }
  const std::vector<cli::IniEntry> entries = cli::parse_ini(text);
  const bool valid = corpus::find_invalid_utf8(text) == std::string_view::npos;
  for (const cli::IniEntry& entry : entries) {
    if (text.find(entry.value) == std::string_view::npos) std::abort();
    if (valid && corpus::find_invalid_utf8(entry.value) != std::string_view::npos) std::abort();
  }
  if (valid) slice_by(entries);
  return 0;
}
