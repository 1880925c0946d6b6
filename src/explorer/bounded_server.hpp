#pragma once

#include <httplib.h>

namespace lexdrift::explorer {

// The library's server, but one that takes a single short request on each connection. The library
// itself would read a head of any length, for any time.
class BoundedServer : public httplib::Server {
 public:
  BoundedServer();

  // Listens on 127.0.0.1, and returns the port; 0 asks for a free one.
  int bind_loopback(int port);

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace lexdrift::explorer
