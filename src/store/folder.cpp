#include "lexdrift/store/folder.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace lexdrift::store {
namespace {

// The readable part is for people. The hash keeps names apart that are long, that are not ASCII,
// or that differ only in case, which some file systems ignore.
std::string slice_file(std::string_view run_id, std::string_view slice) {
  constexpr std::size_t kReadableBytes = 40;
  std::string readable(slice.substr(0, kReadableBytes));
  for (char& c : readable) {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                       c == '-' || c == '.';
    if (!plain) c = '_';
  }
  return fmt::format("{}-{}-{:016x}.h5", run_id, readable, XXH3_64bits(slice.data(), slice.size()));
}

}  // namespace

std::filesystem::path Folder::base_model() const { return models() / (run_id_ + "-base.h5"); }

std::filesystem::path Folder::slice_model(std::string_view slice) const {
  return models() / slice_file(run_id_, slice);
}

std::filesystem::path Folder::slice_measures(std::string_view slice) const {
  return measures() / slice_file(run_id_, slice);
}

std::filesystem::path Folder::sample_model(std::string_view sample, std::string_view slice) const {
  return samples() / slice_file(sample, slice);
}

std::filesystem::path Folder::sample_measures(std::string_view sample,
                                              std::string_view slice) const {
  return measures() / slice_file(sample, slice);
}

std::filesystem::path Folder::slice_null(std::string_view slice) const {
  return measures() / slice_file("null", slice);
}

}  // namespace lexdrift::store
