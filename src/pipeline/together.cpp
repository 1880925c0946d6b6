#include "lexdrift/pipeline/together.hpp"

#include <string>

#include "lexdrift/base/error.hpp"

namespace lexdrift::pipeline {

void together(const comm::Communicator& world, const std::function<void()>& work) {
  if (world.size() == 1) return work();
  constexpr char kUsage = 'U';
  constexpr char kOther = 'E';
  std::string failure;  // its kind, then its message
  try {
    work();
  } catch (const UsageError& error) {
    failure = kUsage + std::string(error.what());
  } catch (const Error& error) {
    failure = kOther + std::string(error.what());
  }
  for (const std::string& first : world.all_gather(failure)) {
    if (first.starts_with(kUsage)) throw UsageError(first.substr(1));
    if (first.starts_with(kOther)) throw Error(first.substr(1));
  }
}

void on_leader(const comm::Communicator& world, const std::function<void()>& work) {
  together(world, [&] {
    if (world.leads()) work();
  });
}

}  // namespace lexdrift::pipeline
