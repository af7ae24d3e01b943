#include "lab/server/http.h"

#include <httplib.h>

#include <array>

#include "lab/server/hosts.h"
#include "support/error.h"

namespace dexlab::server {
namespace {

/// Each open connection holds a thread, and a browser opens six.
constexpr size_t kThreads = 32;

void refuse(httplib::Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason + "\n", "text/plain; charset=utf-8");
}

/// Through a provider, because httplib would compress a plain body with Brotli's slowest setting.
void send(httplib::Response& response, File file) {
  const size_t size = file.content.size();
  response.set_content_provider(
      size, std::string(file.content_type),
      [content = std::move(file.content)](size_t offset, size_t length, httplib::DataSink& sink) {
        return sink.write(content.data() + offset, length);
      });
}

void answer(Dashboard& dashboard, std::vector<std::string> own_names,
            const httplib::Request& request, httplib::Response& response) {
  // An IPv6 socket reports an IPv4 address in its mapped form.
  constexpr std::string_view kMapped = "::ffff:";
  own_names.push_back(
      request.local_addr.substr(request.local_addr.starts_with(kMapped) ? kMapped.size() : 0));
  if (!is_own_host(request.get_header_value("Host"), own_names)) {
    return refuse(response, 403,
                  "dexlab does not answer to this host name; to allow it, pass --allow-host NAME");
  }
  if (request.method != "GET" && request.method != "HEAD") {
    response.set_header("Allow", "GET, HEAD");
    response.set_header("Connection", "close");  // The request's body stays unread.
    return refuse(response, 405, "the dashboard is read-only");
  }
  try {
    const std::string path = request.path.size() <= 1 ? "index.html" : request.path.substr(1);
    if (std::optional<File> file = dashboard.read(path)) return send(response, std::move(*file));
    refuse(response, 404, "there is no such file");
  } catch (const std::exception& error) {
    refuse(response, 500, error.what());
  }
}

std::string host_name() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

std::string url_of(std::string host, int port) {
  if (host == "0.0.0.0" || host == "::") host = host_name();
  if (host.find(':') != std::string::npos) host = "[" + host + "]";
  return fmt::format("http://{}:{}/", host, port);
}

int bind(httplib::Server& server, const ListenOptions& options) {
  // httplib's own choice, SO_REUSEPORT, would let two servers share a port without a word.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  errno = 0;
  const int port = options.port == 0 ? server.bind_to_any_port(options.host)
                   : server.bind_to_port(options.host, options.port) ? options.port
                                                                     : -1;
  if (port > 0) return port;
  if (errno == EADDRINUSE || errno == EACCES) {
    fail("port {} is {}; choose another with --port, or any free one with --port 0", options.port,
         errno == EADDRINUSE ? "in use" : "reserved");
  }
  fail("cannot listen on '{}': it is not an address of this machine", options.host);
}

}  // namespace

void serve(Dashboard& dashboard, const ListenOptions& options,
           FunctionRef<void(const std::string&)> on_listening) {
  std::vector<std::string> own_names = options.allowed_hosts;
  own_names.push_back(options.host);
  if (!is_loopback(options.host)) own_names.push_back(host_name());

  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
  server.set_tcp_nodelay(true);
  server.set_keep_alive_max_count(1000);
  server.set_default_headers({{"Accept-Ranges", "none"},
                              {"Cache-Control", "no-store"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    // A server may ignore ranges, and httplib 0.11 would not check one against the content's size.
    const_cast<httplib::Request&>(request).ranges.clear();
    answer(dashboard, own_names, request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const std::string url = url_of(options.host, bind(server, options));
  on_listening(url);
  if (!server.listen_after_bind()) fail_with_errno(url, "accept connections");
}

}  // namespace dexlab::server
