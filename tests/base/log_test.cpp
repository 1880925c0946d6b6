#include "lexdrift/base/log.hpp"

#include <gtest/gtest.h>

namespace lexdrift {
namespace {

TEST(Formats, ChooseAUnit) {
  EXPECT_EQ(format_count(87), "87");
  EXPECT_EQ(format_count(412'300), "412k");
  EXPECT_EQ(format_count(3.05e9), "3.05G");
  EXPECT_EQ(format_bytes(8.8e9), "8.8 GB");
  EXPECT_EQ(format_duration(4.24), "4.2 s");
  EXPECT_EQ(format_duration(119.7), "2 min 00 s");
  EXPECT_EQ(format_duration(7500), "2 h 05 min");
}

TEST(Log, SaysOnlyOnTheLeadingRankAndReportsOnAny) {
  ::testing::internal::CaptureStderr();
  Log log(stderr, false);
  log.say("known to all");
  log.report("known here");
  const std::string printed = ::testing::internal::GetCapturedStderr();
  EXPECT_TRUE(printed.starts_with("[0:00:")) << printed;
  EXPECT_EQ(printed.substr(printed.find(']')), "] known here\n");
}

}  // namespace
}  // namespace lexdrift
