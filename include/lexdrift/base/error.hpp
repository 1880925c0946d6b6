#pragma once

#include <stdexcept>

namespace lexdrift {

// A failure that the user can act on. The message names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  virtual int exit_status() const { return 1; }
};

class UsageError : public Error {
 public:
  using Error::Error;
  int exit_status() const override { return 2; }
};

// The job was asked to stop, and has saved all that the same command needs to go on.
class Stopped : public Error {
 public:
  Stopped() : Error("stopped at a checkpoint; run the same command to go on") {}
  int exit_status() const override { return 75; }  // EX_TEMPFAIL
};

}  // namespace lexdrift
