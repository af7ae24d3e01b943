// The files that hold size breakdowns. Each lists only what differs from an earlier file, so a site
// grows with what changed. The nth link of a chain covers as many links as n's lowest set bit, so
// the page reads a breakdown from about log2(n) files, however long its chain is.
#pragma once

#include <mutex>

#include "lab/history/store/store.h"
#include "lab/server/json.h"

namespace dexlab::server {

/// Threads may share it.
class BreakdownFiles {
 public:
  std::optional<Json> read(const history::Store& store, int64_t id);

 private:
  std::once_flag once_;
  std::vector<int64_t> bases_;
};

}  // namespace dexlab::server
