#include "lab/server/hosts.h"

#include <arpa/inet.h>
#include <strings.h>

#include <algorithm>

namespace dexlab::server {
namespace {

bool same_name(std::string_view a, std::string_view b) {
  return a.size() == b.size() && strncasecmp(a.data(), b.data(), a.size()) == 0;
}

/// "a.b" of "a.b:80", and "::1" of "[::1]:80".
std::string_view without_port(std::string_view header) {
  const size_t last_other = header.find_last_not_of("0123456789");
  if (last_other != std::string_view::npos && header[last_other] == ':') {
    header = header.substr(0, last_other);
  }
  const bool bracketed = header.starts_with('[') && header.ends_with(']');
  return bracketed ? header.substr(1, header.size() - 2) : header;
}

}  // namespace

bool is_loopback(std::string_view host) {
  in_addr address{};
  if (inet_pton(AF_INET, std::string(host).c_str(), &address) == 1) {
    return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
  }
  return host == "::1" || same_name(host, "localhost");
}

bool is_own_host(std::string_view header, std::span<const std::string> own_names) {
  const std::string_view host = without_port(header);
  const auto is_host = [&](const std::string& name) { return same_name(name, host); };
  return !host.empty() && (is_loopback(host) || std::ranges::any_of(own_names, is_host));
}

}  // namespace dexlab::server
