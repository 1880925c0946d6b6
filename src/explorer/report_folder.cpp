#include "explorer/report_folder.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "lexdrift/base/error.hpp"
#include "lexdrift/base/files.hpp"

namespace lexdrift::explorer {

namespace fs = std::filesystem;

void replace_report(const fs::path& folder, const ReportFiles& files) {
  const fs::path list = folder / "lexdrift-report.txt";
  std::set<std::string> earlier;
  std::ifstream lines(list);
  for (std::string name; std::getline(lines, name);) earlier.insert(name);

  std::string names;
  for (const auto& [name, content] : files) {
    if (fs::exists(folder / name) && !earlier.contains(name)) {
      throw Error(fmt::format("{} is there already, and not from a report; give another --to",
                              (folder / name).string()));
    }
    names += name + '\n';
  }
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) {
    throw Error(fmt::format("cannot make the folder {}: {}; give another --to", folder.string(),
                            failure.message()));
  }
  // By what the folder holds, so that no line of the list can lead out of it.
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (earlier.contains(entry.path().filename())) fs::remove(entry);
  }
  write_whole(list, names);
  for (const auto& [name, content] : files) write_whole(folder / name, content);
}

}  // namespace lexdrift::explorer
