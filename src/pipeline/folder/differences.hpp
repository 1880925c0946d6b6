#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "lexdrift/pipeline/record.hpp"

namespace lexdrift::pipeline {

// One way in which a job differs from the run in its folder.
struct Difference {
  Affects affects;
  std::string option;
  std::string text;  // such as "--dim was 200 and is now 100"
};

// Only those that put something out of date. An option that the record lacks is no difference.
std::vector<Difference> compare_settings(std::span<const Setting> stored,
                                         std::span<const Setting> wanted);

// Files that were changed, added or removed.
std::vector<Difference> compare_inputs(std::span<const InputMark> stored,
                                       std::span<const InputMark> found);

// The input of a job that adds slices. Files are known by their bytes and the last part of their
// names, since new folders can change the start of every name.
struct Addition {
  std::vector<std::size_t> added;  // places in `found`
  std::vector<InputMark> absent;   // read earlier, and not offered again
  std::vector<Difference> changed;
};
Addition find_addition(std::span<const InputMark> stored, std::span<const InputMark> found);

std::string describe(std::span<const Difference> differences);

}  // namespace lexdrift::pipeline
