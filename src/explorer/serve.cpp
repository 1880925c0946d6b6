#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <semaphore>
#include <string_view>

#include "explorer/answers.hpp"
#include "explorer/bounded_server.hpp"
#include "explorer/page.hpp"
#include "lexdrift/base/error.hpp"
#include "lexdrift/explorer/explorer.hpp"
#include "lexdrift/query/table_text.hpp"

namespace lexdrift::explorer {
namespace {

constexpr std::string_view kQuestionsPath = "/api/";
constexpr std::ptrdiff_t kQuestionsAtOnce = 6;  // a browser's connections

std::string random_token() {
  std::array<unsigned char, 24> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) throw Error("the system gives no random bytes");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Its time does not tell how much of a guess is right.
bool same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

// A site that points its own name at this machine sends that name. A tunnel may change the port.
bool names_loopback(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  if (colon != std::string_view::npos && host[colon] == ':') host = host.substr(0, colon);
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]";
}

void refuse(httplib::Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(json_failure(message), "application/json");
}

class Site {
 public:
  Site(const query::Run& run, std::size_t threads)
      : run_(&run), threads_(threads), page_(page(run, "null")) {}

  const std::string& token() const { return token_; }

  void respond(const httplib::Request& request, httplib::Response& response) {
    if (!names_loopback(request.get_header_value("Host"))) {
      return refuse(response, 403, "the host must be 127.0.0.1 or localhost; use an SSH tunnel");
    }
    if (!same_secret(request.get_param_value("token"), token_)) {
      return refuse(response, 403,
                    "the token is missing or old; open the address that lexdrift serve printed");
    }
    if (request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", "GET, HEAD");
      return refuse(response, 405, "this server only reads");
    }
    response.status = 200;
    if (request.path == "/") return response.set_content(page_, "text/html; charset=utf-8");
    if (!request.path.starts_with(kQuestionsPath)) {
      return refuse(response, 404, "there is no such page");
    }
    turns_.acquire();
    try {
      put_answer(request, response);
    } catch (const UsageError& error) {
      refuse(response, 400, error.what());
    } catch (const Error& error) {
      refuse(response, 404, error.what());
    } catch (const std::exception& error) {
      refuse(response, 500, error.what());
    }
    turns_.release();
  }

 private:
  void put_answer(const httplib::Request& request, httplib::Response& response) const {
    Question question{request.path.substr(kQuestionsPath.size()), request.params};
    question.parameters.erase("token");
    const bool csv = question.name.ends_with(".csv");
    if (csv) question.name.resize(question.name.rfind('.'));
    const query::Table table = answer(*run_, question, threads_);
    response.set_content(csv ? query::as_csv(table) : json_answer(table),
                         csv ? "text/csv; charset=utf-8" : "application/json");
  }

  const query::Run* run_;
  std::size_t threads_;
  std::string page_;
  std::string token_ = random_token();
  std::counting_semaphore<kQuestionsAtOnce> turns_{kQuestionsAtOnce};
};

}  // namespace

void serve(const query::Run& run, const ServeOptions& options,
           const std::function<void(const std::string& url, int port)>& listening) {
  run.need_measures();
  Site site(run, options.threads);
  BoundedServer server;
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
  // Before routing, so that no request's body is ever read.
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    site.respond(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  server.set_error_handler([](const httplib::Request& /*request*/, httplib::Response& response) {
    if (response.body.empty())
      refuse(response, response.status, "the request is malformed or too long");
  });
  const int port = server.bind_loopback(options.port);
  listening(fmt::format("http://127.0.0.1:{}/?token={}", port, site.token()), port);
  if (!server.listen_after_bind()) throw Error("the server can accept no more connections");
}

}  // namespace lexdrift::explorer
