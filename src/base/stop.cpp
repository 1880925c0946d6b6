#include "lexdrift/base/stop.hpp"

#include <atomic>
#include <csignal>

namespace lexdrift {
namespace {
std::atomic<bool> requested{false};
}

void catch_stop_signals() {
  struct sigaction action {};
  action.sa_handler = [](int) { requested.store(true); };
  action.sa_flags = SA_RESTART;
  sigaction(SIGUSR1, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
}

bool stop_requested() { return requested.load(); }

}  // namespace lexdrift
