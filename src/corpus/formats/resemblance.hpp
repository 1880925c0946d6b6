#pragma once

#include <filesystem>

#include "corpus/input/source.hpp"

namespace lexdrift::corpus {

// For a file that is taken for running text by its name alone. Throws if its start looks like
// another format, whose tags and markup would be counted as words.
void refuse_other_formats(const std::filesystem::path& file, const Encoding& encoding);

}  // namespace lexdrift::corpus
