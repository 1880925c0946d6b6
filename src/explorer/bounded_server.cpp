#include "explorer/bounded_server.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <chrono>
#include <system_error>

#include "lexdrift/base/error.hpp"

namespace lexdrift::explorer {
namespace {

constexpr std::size_t kMostRequestBytes = 64 << 10;
constexpr int kSecondsToAsk = 5;
constexpr int kSecondsToTakeMore = 30;  // of an answer, perhaps through a slow tunnel
// A browser opens up to six connections, some of them long before it uses them.
constexpr std::size_t kConnections = 64;

class BoundedStream : public httplib::Stream {
 public:
  explicit BoundedStream(httplib::Stream& stream) : stream_(&stream) {}

  ssize_t read(char* to, std::size_t size) override {
    if (bytes_ >= kMostRequestBytes || Clock::now() > deadline_) return -1;
    const ssize_t got = stream_->read(to, size);
    bytes_ += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    return got;
  }

  ssize_t write(const char* from, std::size_t size) override { return stream_->write(from, size); }
  bool is_readable() const override { return stream_->is_readable(); }
  bool is_writable() const override { return stream_->is_writable(); }
  socket_t socket() const override { return stream_->socket(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    stream_->get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    stream_->get_local_ip_and_port(ip, port);
  }

 private:
  using Clock = std::chrono::steady_clock;

  httplib::Stream* stream_;
  std::size_t bytes_ = 0;
  Clock::time_point deadline_ = Clock::now() + std::chrono::seconds(kSecondsToAsk);
};

// Answers go whole and as they are. Brotli would take seconds over the map.
void want_plain_answer(httplib::Request& request) {
  request.ranges.clear();
  request.headers.erase("Accept-Encoding");
}

}  // namespace

BoundedServer::BoundedServer() {
  new_task_queue = [] { return new httplib::ThreadPool(kConnections); };
  set_tcp_nodelay(true);
  // In place of the library's SO_REUSEPORT, with which two servers would share a port.
  set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
}

int BoundedServer::bind_loopback(int port) {
  const std::string host = "127.0.0.1";
  const int bound = port == 0 ? bind_to_any_port(host) : bind_to_port(host, port) ? port : -1;
  // The library's queue of five would keep a page's further questions waiting for a second.
  if (bound < 0 || ::listen(svr_sock_, SOMAXCONN) != 0) {
    throw Error(fmt::format("cannot listen on port {}: {}; give another --port, or 0 for any", port,
                            std::generic_category().message(errno)));
  }
  return bound;
}

bool BoundedServer::process_and_close_socket(socket_t socket) {
  const bool answered = httplib::detail::process_client_socket(
      socket, kSecondsToAsk, 0, kSecondsToTakeMore, 0, [&](httplib::Stream& stream) {
        BoundedStream bounded(stream);
        bool closed = false;
        return process_request(bounded,
#ifdef LEXDRIFT_HTTPLIB_TAKES_ADDRESSES  // of both ends, which no answer depends on
                               "", 0, "", 0,
#endif
                               /*close_connection=*/true, closed, want_plain_answer);
      });
  shutdown(socket, SHUT_RDWR);
  close(socket);
  return answered;
}

}  // namespace lexdrift::explorer
