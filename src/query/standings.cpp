#include "query/standings.hpp"

#include <cmath>

namespace lexdrift::query {

std::vector<Standing> largest_values(const Run& run, store::Measure measure,
                                     std::span<const std::size_t> slices) {
  std::vector<Standing> standings(run.words().size());
  for (const std::size_t slice : slices) {
    const std::vector<float> values = run.file().values(measure, slice);
    const std::vector<std::uint64_t> counts = run.counts(slice);
    for (WordId w = 0; w < standings.size(); ++w) {
      if (values[w] > standings[w].value || std::isnan(standings[w].value)) {
        standings[w] = {w, values[w], slice, counts[w], counts[w]};
      }
    }
  }
  return standings;
}

}  // namespace lexdrift::query
