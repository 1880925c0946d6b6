#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "corpus/encoding/lexicon.hpp"
#include "corpus/formats/format.hpp"
#include "corpus/slicing/metadata.hpp"
#include "corpus/slicing/rules.hpp"

namespace lexdrift::corpus {

std::string_view unit_name(Unit unit);

// The options, resolved against the files. All workers share it.
struct Plan {
  Plan(const Options& given, std::span<const InputFile> input);

  Encoding encoding() const { return {options.encoding, format.declares_encoding}; }

  const Options& options;
  std::span<const InputFile> files;
  const Format& format;
  Unit unit;
  Rules rules;
  Metadata metadata;
};

}  // namespace lexdrift::corpus
