#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/value.hpp"
#include "lexdrift/pipeline/options.hpp"

namespace lexdrift::cli {

using pipeline::Affects;

// All that is known of an option. The command line, INI files, the help, the record of a run and
// the comparison with that record are all made from these.
struct Option {
  std::string name;
  Affects affects;
  Value value;
  std::string_view help;
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

// Every option of the jobs, tied to the fields of `options`. Where that is `planning`, those of
// `plan` too.
std::vector<OptionGroup> option_table(pipeline::Options& options);

// The part of it that says how the corpus is read and sliced.
std::vector<OptionGroup> corpus_option_table(corpus::Options& options);

}  // namespace lexdrift::cli
