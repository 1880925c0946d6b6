#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace lexdrift::explorer {

// Contents by file name.
using ReportFiles = std::map<std::string, std::string>;

// Writes the files and a list of them. Those of an earlier report go, since they may quote text
// that this one must not. If any other file is in the way, it throws before it changes anything.
void replace_report(const std::filesystem::path& folder, const ReportFiles& files);

}  // namespace lexdrift::explorer
