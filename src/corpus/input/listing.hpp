#pragma once

#include <span>
#include <string_view>

#include "corpus/formats/format.hpp"
#include "lexdrift/corpus/input.hpp"

namespace lexdrift::corpus {

// A file's name without its folders and without the extensions of compression and format.
std::string_view stem_of(std::string_view name);

// The one format of all the files.
const Format& choose_format(const Options& options, std::span<const InputFile> files);

}  // namespace lexdrift::corpus
