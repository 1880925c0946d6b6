#pragma once

#include <unicode/utypes.h>

#include <string>

#include "lexdrift/base/error.hpp"

namespace lexdrift::corpus {

// The status of ICU calls that no input should be able to fail.
class IcuStatus {
 public:
  operator UErrorCode&() { return code_; }  // NOLINT(google-explicit-constructor)
  UErrorCode* pointer() { return &code_; }
  bool failed() const { return U_FAILURE(code_) != 0; }

  void check() const {
    if (failed()) throw Error(std::string("the Unicode library failed: ") + u_errorName(code_));
  }

 private:
  UErrorCode code_ = U_ZERO_ERROR;
};

}  // namespace lexdrift::corpus
