// The dashboard as static files.
#pragma once

#include <filesystem>

#include "lab/history/store/store.h"

namespace dexlab::server {

struct SiteOptions {
  /// Also publishes the output of failed commands, host names and local paths.
  bool with_private_details = false;
};

struct SiteSummary {
  size_t files = 0;
  size_t made = 0;  ///< The others were kept from an earlier export.
};

/// Writes into `folder`, which is created if need be. Files of an earlier export are kept if their
/// sources are unchanged, and otherwise replaced one by one, or removed if they are stale. If any
/// other file is in the way, it throws before it writes anything.
SiteSummary write_site(const history::Store& store, const std::filesystem::path& folder,
                       const SiteOptions& options = {});

}  // namespace dexlab::server
