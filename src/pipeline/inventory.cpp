#include "pipeline/inventory.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "lexdrift/pipeline/options.hpp"
#include "lexdrift/store/folder.hpp"

namespace lexdrift::pipeline {
namespace {

std::vector<std::string> slice_names(const corpus::Cache& cache) {
  std::vector<std::string> names;
  for (const corpus::Slice& slice : cache.slices()) names.push_back(slice.name);
  return names;
}

}  // namespace

store::Inventory inventory_of(const corpus::Cache& cache) {
  store::Inventory inventory{.counts = {cache.counts().begin(), cache.counts().end()},
                             .slices = slice_names(cache),
                             .ordered = cache.ordered()};
  inventory.words.reserve(cache.words());
  for (WordId id = 0; id < cache.words(); ++id) inventory.words.emplace_back(cache.word(id));
  for (const corpus::Slice& slice : cache.slices()) inventory.tokens.push_back(slice.tokens);
  return inventory;
}

std::vector<std::string> slice_names(const Job& job) {
  if (job.options.imported) return store::read_inventory(job.folder.imported()).slices;
  return slice_names(corpus::Cache(job.folder.cache()));
}

std::vector<float> ccs_by_word(const store::SliceMeasures& measures, std::size_t words) {
  std::vector<float> ccs(words, NAN);
  for (std::size_t i = 0; i < measures.words.size(); ++i)
    ccs.at(measures.words[i]) = measures.ccs[i];
  return ccs;
}

std::size_t largest_slice(const corpus::Cache& cache) {
  return static_cast<std::size_t>(
      std::ranges::max_element(cache.slices(), {}, &corpus::Slice::tokens) -
      cache.slices().begin());
}

std::vector<std::size_t> chain_order(const train::Options& options, std::size_t slices) {
  std::vector<std::size_t> order(slices);
  std::iota(order.begin(), order.end(), 0);
  if (options.chain_order == train::ChainOrder::kNewestFirst) std::ranges::reverse(order);
  return order;
}

}  // namespace lexdrift::pipeline
