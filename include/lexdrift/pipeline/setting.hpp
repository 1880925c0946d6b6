#pragma once

#include <string>
#include <vector>

namespace lexdrift::pipeline {

// The earliest part of a run that a change of an option puts out of date.
enum class Affects {
  kText,  // and so everything
  kModels,
  kSlices,  // their models, but not the base
  kMeasures,
  kMap,
  kNothing,  // stored with the run, but free to change
  kThisJob,  // not stored: it says how this job works, not what it computes
};

// A resolved option, spelt so that equal values are equal text.
struct Setting {
  std::string name;                 // without dashes
  std::vector<std::string> values;  // none where the option is unset
  Affects affects = Affects::kNothing;
};

}  // namespace lexdrift::pipeline
