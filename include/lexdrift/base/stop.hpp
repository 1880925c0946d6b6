#pragma once

namespace lexdrift {

// From now on SIGUSR1 and SIGTERM only set a flag, which long loops poll.
void catch_stop_signals();

// Whether this process got such a signal. Other ranks may get theirs later, or never, so ranks
// agree on the answer before they act on it together.
bool stop_requested();

}  // namespace lexdrift
