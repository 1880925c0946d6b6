#include "corpus/input/listing.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "corpus/input/source.hpp"
#include "corpus/text/unicode.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"

namespace lexdrift::corpus {
namespace {

namespace fs = std::filesystem;

// What follows the last dot, unless it is a number or a longer text, as in "speech.1946".
std::string_view last_extension(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0) return {};
  const std::string_view extension = name.substr(dot + 1);
  const bool plausible = !extension.empty() && extension.size() <= 8 && !is_digit(extension[0]) &&
                         std::ranges::all_of(extension, [](unsigned char c) { return isalnum(c); });
  return plausible ? extension : "";
}

std::string_view bare_name(std::string_view path) {
  return without_compression(path.substr(path.rfind('/') + 1));
}

std::string extension_of(std::string_view name) {
  return fold_name(last_extension(bare_name(name)));
}

// Files that lie beside a corpus without being part of it.
bool is_companion(std::string_view name) {
  const std::string_view stem = stem_of(name);
  const std::array names = {"README", "LICENSE", "LICENCE", "COPYING"};
  return std::ranges::any_of(names,
                             [&](auto known) { return equal_ignoring_ascii_case(stem, known); }) ||
         equal_ignoring_ascii_case(last_extension(name), "ini") || name == "Thumbs.db" ||
         name.ends_with('~');
}

fs::path absolute_name(const fs::path& path) {
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

fs::path common_folder(const std::vector<fs::path>& inputs) {
  fs::path common;
  for (const fs::path& input : inputs) {
    const fs::path folder = is_directory(input) ? input : input.parent_path();
    if (common.empty()) common = folder;
    while (std::ranges::mismatch(common, folder).in1 != common.end()) common = common.parent_path();
  }
  return common;
}

class Lister {
 public:
  explicit Lister(const Options& options) : options_(options) {
    for (const fs::path& path : {options.ignored_folder, options.metadata}) {
      struct stat status {};
      if (stat(path.c_str(), &status) == 0) seen_.emplace(status.st_dev, status.st_ino);
    }
  }

  // `below` is the path below the folder that the user named, and empty for what the user named.
  void add(const fs::path& path, const std::string& name, const std::string& below) {
    const std::string own_name = path.filename();
    const bool selected = below.empty() || included(own_name, below);
    struct stat status {};
    if (stat(path.c_str(), &status) != 0) {
      if (selected) throw_file_error("read the --input", path);
      return;
    }
    const bool folder = S_ISDIR(status.st_mode);
    if (!folder && !selected) return;
    if (!folder && !S_ISREG(status.st_mode)) {
      if (!below.empty()) return;
      throw Error(fmt::format("--input {} is a pipe or a device; save its text to a file first",
                              path.string()));
    }
    // Links cannot lead in a circle. But a linked file counts as a copy of it would, since tools
    // that save space make links of equal files.
    if (seen_.contains({status.st_dev, status.st_ino})) return;
    if (folder) {
      if (!below.empty() && options_.holds_run != nullptr && options_.holds_run(path)) return;
      seen_.emplace(status.st_dev, status.st_ino);
      add_children(path, name, below);
    } else {
      files_.push_back({path, name, static_cast<std::uint64_t>(status.st_size)});
    }
  }

  std::vector<InputFile> take() { return std::move(files_); }

 private:
  void add_children(const fs::path& folder, const std::string& name, const std::string& below) {
    std::error_code failure;
    std::vector<std::string> children;
    for (fs::directory_iterator it(folder, failure), end; it != end; it.increment(failure)) {
      children.push_back(it->path().filename());
    }
    errno = failure.value();
    if (failure) throw_file_error("list", folder);
    std::ranges::sort(children);
    const auto join = [](const std::string& a, const std::string& b) {
      return a.empty() ? b : a + '/' + b;
    };
    for (const std::string& child : children) {
      if (child.starts_with('.') || child == "__MACOSX") continue;
      add(folder / child, join(name, child), join(below, child));
    }
  }

  bool included(const std::string& name, const std::string& below) const {
    if (is_companion(name)) return false;
    return options_.include.empty() ||
           std::ranges::any_of(options_.include, [&](const std::string& glob) {
             const bool with_folders = glob.find('/') != std::string::npos;
             return fnmatch(glob.c_str(), (with_folders ? below : name).c_str(), 0) == 0;
           });
  }

  const Options& options_;
  std::set<std::pair<dev_t, ino_t>> seen_;
  std::vector<InputFile> files_;
};

}  // namespace

std::string_view stem_of(std::string_view name) {
  name = bare_name(name);
  const std::string_view extension = last_extension(name);
  return extension.empty() ? name : name.substr(0, name.size() - extension.size() - 1);
}

std::vector<InputFile> list_input(const Options& options) {
  if (options.input.empty()) throw UsageError("name the corpus with --input");
  std::vector<fs::path> inputs;
  inputs.reserve(options.input.size());
  for (const fs::path& input : options.input) inputs.push_back(absolute_name(input));
  const fs::path root = common_folder(inputs);
  Lister lister(options);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    lister.add(options.input[i], inputs[i] == root ? "" : inputs[i].lexically_relative(root), "");
  }
  std::vector<InputFile> files = lister.take();
  if (files.empty()) {
    throw Error(fmt::format("--input {} holds no corpus file{}", options.input[0].string(),
                            options.include.empty() ? "" : " that --include matches"));
  }
  std::ranges::sort(files, {}, &InputFile::name);
  const auto same = [](const InputFile& a, const InputFile& b) { return a.name == b.name; };
  files.erase(std::unique(files.begin(), files.end(), same), files.end());
  return files;
}

const Format& choose_format(const Options& options, std::span<const InputFile> files) {
  const Format* given = options.format.empty() ? nullptr : &format_named(options.format);
  if (given != nullptr && !options.include.empty()) return *given;

  // A folder often holds the same texts in two formats, and reading both would count them twice.
  std::map<std::string, std::size_t> extensions;
  for (const InputFile& file : files) ++extensions[extension_of(file.name)];
  std::set<const Format*> formats;
  std::vector<std::string> kinds;
  for (const auto& [extension, count] : extensions) {
    formats.insert(format_of_extension(extension));
    kinds.push_back(extension.empty() ? fmt::format("{} without an extension", count)
                                      : fmt::format("{} *.{}", count, extension));
  }
  const bool named_one_by_one = std::ranges::none_of(
      options.input, [](const fs::path& input) { return is_directory(input); });
  if (given != nullptr && (formats.size() == 1 || named_one_by_one)) return *given;
  if (formats.size() > 1) {
    throw UsageError(fmt::format(
        "the input holds files of several kinds ({}); choose with --include, as in --include "
        "'*.{}', or read them all in one --format with --include '*'",
        list_some(kinds, 8), extensions.rbegin()->first));
  }
  if (*formats.begin() == nullptr) {
    throw UsageError(fmt::format("the name of {} does not tell its format; give --format {}",
                                 files[0].path.string(), format_names()));
  }
  return **formats.begin();
}

}  // namespace lexdrift::corpus
