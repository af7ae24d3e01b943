// The dashboard over HTTP. It only reads.
#pragma once

#include <string>
#include <vector>

#include "lab/server/dashboard.h"
#include "support/function_ref.h"

namespace dexlab::server {

struct ListenOptions {
  std::string host;
  int port = 0;  ///< 0 for any that is free.
  /// Further names by which browsers may ask for this machine.
  std::vector<std::string> allowed_hosts;
};

/// Calls `on_listening` with the page's address, then serves until the process ends.
void serve(Dashboard& dashboard, const ListenOptions& options,
           FunctionRef<void(const std::string&)> on_listening);

}  // namespace dexlab::server
