#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lexdrift/comm/communicator.hpp"
#include "lexdrift/corpus/input.hpp"
#include "lexdrift/pipeline/record.hpp"

namespace lexdrift::pipeline {

// The name under which the metadata table stands among the input files.
inline constexpr std::string_view kMetadataMark = "the --metadata table";

// The corpus files, then the metadata table if there is one.
std::vector<corpus::InputFile> files_to_mark(const corpus::Options& options);

// A mark for each file. Ranks and threads share the reading, and files whose stamp is among the
// `known` ones are not read again. Collective.
std::vector<InputMark> mark_files(std::span<const corpus::InputFile> files,
                                  std::span<const InputMark> known, const comm::Communicator& world,
                                  std::size_t threads);

// Depends on the files' names and bytes alone, so it is the same for a copy of the corpus.
std::string fingerprint(std::span<const InputMark> marks);

}  // namespace lexdrift::pipeline
