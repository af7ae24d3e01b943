// The dashboard as static files.
#pragma once

#include <filesystem>

#include "lab/history/store/store.h"

namespace dexlab::server {

struct SiteOptions {
  /// Also publishes the output of failed commands, host names and local paths.
  bool with_private_details = false;
};

/// Writes into `folder`, which is created if need be, and returns the number of files. Files of an
/// earlier export are replaced one by one, or removed if they are stale. If any other file is in
/// the way, it throws before it writes anything.
size_t write_site(const history::Store& store, const std::filesystem::path& folder,
                  const SiteOptions& options = {});

}  // namespace dexlab::server
