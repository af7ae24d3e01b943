// Which Host headers the server answers.
//
// Another site can point its own name at this machine and then read the answers as its own (DNS
// rebinding). Its requests still carry that name.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace dexlab::server {

/// For "localhost" and the loopback addresses of IPv4 and IPv6.
bool is_loopback(std::string_view host);

/// Whether `header` names loopback or one of `own_names`. Any port will do, since a tunnel or a
/// container may map it.
bool is_own_host(std::string_view header, std::span<const std::string> own_names);

}  // namespace dexlab::server
