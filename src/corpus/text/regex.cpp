#include <fmt/core.h>
#include <unicode/regex.h>

#include <algorithm>

#include "corpus/text/icu.hpp"
#include "lexdrift/corpus/strings.hpp"

namespace lexdrift::corpus {
namespace {

// In ICU's steps, each of which takes up to about a millisecond.
constexpr std::int32_t kTimeLimit = 1000;

}  // namespace

struct Regex::Matcher {
  Matcher(const icu::UnicodeString& expression, UErrorCode& status)
      : regex(expression, 0, status) {}

  icu::RegexMatcher regex;
  icu::UnicodeString text;
};

Regex::Regex(const std::string& expression, std::string_view option) : option_(option) {
  IcuStatus status;
  matcher_ = std::make_unique<Matcher>(icu::UnicodeString::fromUTF8(nfc(expression)), status);
  matcher_->regex.setTimeLimit(kTimeLimit, status);
  if (status.failed()) {
    throw UsageError(fmt::format("{} {} is not a regular expression ({})", option, expression,
                                 u_errorName(status)));
  }
}

Regex::~Regex() = default;

bool Regex::found_in(std::string_view text) {
  matcher_->text = icu::UnicodeString::fromUTF8(text);
  matcher_->regex.reset(matcher_->text);
  IcuStatus status;
  const bool found = matcher_->regex.find(status) != 0;
  if (status.failed()) {
    throw UsageError(
        fmt::format("{} takes too long on \"{}\"; simplify it", option_, abridge(text)));
  }
  return found;
}

std::string Regex::extract(std::string_view text) {
  std::string result;
  if (!found_in(text)) return result;
  IcuStatus status;
  std::int32_t group = std::min(1, matcher_->regex.groupCount());
  while (group < matcher_->regex.groupCount() && matcher_->regex.start(group, status) < 0) ++group;
  return matcher_->regex.group(group, status).toUTF8String(result);
}

}  // namespace lexdrift::corpus
