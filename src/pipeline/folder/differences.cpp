#include "pipeline/folder/differences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "pipeline/folder/fingerprint.hpp"

namespace lexdrift::pipeline {
namespace {

using Names = std::vector<std::string_view>;

std::string spelt(const Setting& setting) {
  return setting.values.empty() ? "not set" : fmt::format("{}", fmt::join(setting.values, ", "));
}

void note_files(const Names& names, std::string_view what, std::vector<Difference>& differences) {
  if (names.empty()) return;
  const std::string files = names.size() == 1
                                ? fmt::format("{} was", names[0])
                                : fmt::format("{} and {} more were", names[0], names.size() - 1);
  differences.push_back({Affects::kText, "input", fmt::format("in --input, {} {}", files, what)});
}

std::pair<std::string_view, std::uint64_t> identity(const InputMark& mark) {
  if (mark.name == kMetadataMark) return {kMetadataMark, 0};  // it grows with the corpus
  return {std::string_view(mark.name).substr(mark.name.rfind('/') + 1), mark.content};
}

}  // namespace

std::vector<Difference> compare_settings(std::span<const Setting> stored,
                                         std::span<const Setting> wanted) {
  std::vector<Difference> differences;
  for (const Setting& now : wanted) {
    const auto before = std::ranges::find_if(stored, [&](const Setting& setting) {
      return setting.name == now.name && setting.values != now.values;
    });
    if (before == stored.end() || now.affects >= Affects::kNothing) continue;
    differences.push_back(
        {now.affects, now.name,
         fmt::format("--{} was {} and is now {}", now.name, spelt(*before), spelt(now))});
  }
  return differences;
}

std::vector<Difference> compare_inputs(std::span<const InputMark> stored,
                                       std::span<const InputMark> found) {
  std::map<std::string_view, std::uint64_t> left;
  for (const InputMark& mark : stored) left[mark.name] = mark.content;
  Names changed;
  Names added;
  Names removed;
  for (const InputMark& mark : found) {
    const auto before = left.extract(mark.name);
    if (before.empty()) {
      added.push_back(mark.name);
    } else if (before.mapped() != mark.content) {
      changed.push_back(mark.name);
    }
  }
  for (const auto& entry : left) removed.push_back(entry.first);
  std::vector<Difference> differences;
  note_files(changed, "changed", differences);
  note_files(added, "added", differences);
  note_files(removed, "removed", differences);
  return differences;
}

Addition find_addition(std::span<const InputMark> stored, std::span<const InputMark> found) {
  std::multimap<std::pair<std::string_view, std::uint64_t>, const InputMark*> left;
  for (const InputMark& mark : stored) left.emplace(identity(mark), &mark);
  Addition addition;
  std::set<std::string_view> added_names;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (!left.extract(identity(found[i])).empty() || found[i].name == kMetadataMark) continue;
    addition.added.push_back(i);
    added_names.insert(found[i].name);
  }
  Names changed;
  for (const auto& [key, mark] : left) {
    addition.absent.push_back(*mark);
    if (added_names.contains(mark->name)) changed.push_back(mark->name);
  }
  note_files(changed, "changed", addition.changed);
  return addition;
}

std::string describe(std::span<const Difference> differences) {
  std::string text;
  for (const Difference& difference : differences) {
    text += (text.empty() ? "" : "; ") + difference.text;
  }
  return text;
}

}  // namespace lexdrift::pipeline
