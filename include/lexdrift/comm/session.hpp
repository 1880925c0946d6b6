#pragma once

#include <cstddef>
#include <string_view>

#include "lexdrift/comm/communicator.hpp"

namespace lexdrift::comm {

// MPI, from start to end. A process that no launcher started does not start MPI at all.
class Session {
 public:
  Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Communicator& world() const { return world_; }

  // The cores that this rank may use, shared fairly with the other ranks that may use them too.
  // Collective. Ranks on different kinds of host may get different answers.
  std::size_t cores() const;

  // Ends the job after an error on this rank, with one message on stderr for all ranks. Where
  // every rank failed it returns `status`, for main to return; otherwise it aborts the job.
  int fail(std::string_view message, int status) const;

 private:
  bool started_ = false;
  Communicator world_;
  Communicator failures_;  // carries nothing else, so it works whatever the other ranks are doing
};

}  // namespace lexdrift::comm
