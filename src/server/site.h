// The dashboard as static files.
#pragma once

#include <filesystem>

#include "history/store.h"

namespace dexlab::server {

/// Writes into `folder`, which is created if need be, and returns the number of files. Files of an
/// earlier export are replaced one by one; nothing else there is touched.
size_t write_site(const history::Store& store, const std::filesystem::path& folder);

}  // namespace dexlab::server
