// All of the module in a build without LEXDRIFT_EXPLORER.

#include "lexdrift/base/error.hpp"
#include "lexdrift/explorer/explorer.hpp"

namespace lexdrift::explorer {

constexpr const char* kLeftOut =
    "this lexdrift was built with -DLEXDRIFT_EXPLORER=OFF; copy the run's folder to a machine "
    "that has a full build";

void serve(const query::Run& /*run*/, const ServeOptions& /*options*/,
           const std::function<void(const std::string&, int)>& /*listening*/) {
  throw Error(kLeftOut);
}

std::filesystem::path write_report(const query::Run& /*run*/, const ReportOptions& /*options*/) {
  throw Error(kLeftOut);
}

}  // namespace lexdrift::explorer
