// The dashboard of a history that may be missing, or still growing. Safe for many threads.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "lab/server/routes.h"

namespace dexlab::server {

class Dashboard {
 public:
  /// Throws if the file exists but is not a history that can be read.
  explicit Dashboard(std::filesystem::path history);

  /// The file at `path`, as of now.
  std::optional<File> read(std::string_view path);

 private:
  std::shared_ptr<const Catalog> current_catalog(const history::Store& store);

  std::filesystem::path history_;
  std::mutex mutex_;
  std::shared_ptr<const Catalog> catalog_;
};

}  // namespace dexlab::server
