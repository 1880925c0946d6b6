#pragma once

#include <string>
#include <vector>

#include "corpus/building/reading.hpp"

namespace lexdrift::corpus {

// Writes the volume's stream, blocks, parts and names from the spilled pieces, in the order of the
// input and with the final numbers of types and slices. Collective.
void write_stream(const Site& site, const Reading& reading, const std::vector<std::string>& slices);

}  // namespace lexdrift::corpus
