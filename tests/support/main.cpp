#include <gtest/gtest.h>

#include <optional>

#include "lexdrift/comm/session.hpp"
#include "support/world.hpp"

namespace lexdrift::testing {
namespace {
std::optional<comm::Session> session;
}

const comm::Communicator& world() {
  if (!session) session.emplace();
  return session->world();
}

}  // namespace lexdrift::testing

int main(int argc, char** argv) {
  ::testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  lexdrift::testing::session.reset();
  return status;
}
