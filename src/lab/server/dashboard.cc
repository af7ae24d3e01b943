#include "lab/server/dashboard.h"

namespace dexlab::server {

Dashboard::Dashboard(std::filesystem::path history) : history_(std::move(history)) {
  if (std::filesystem::exists(history_)) history::Store::open_read_only(history_);
}

std::optional<File> Dashboard::read(std::string_view path) {
  if (std::optional<File> asset = read_asset(path)) return asset;
  if (!std::filesystem::exists(history_)) {
    return path == kIndexPath ? std::optional(empty_index(history_)) : std::nullopt;
  }
  // A connection for each request lets them run side by side, and follows a replaced file.
  const history::Store store = history::Store::open_read_only(history_);
  const std::shared_ptr<const Catalog> catalog = current_catalog(store);
  if (path == kIndexPath && catalog->machines.empty()) return empty_index(history_);
  return read_path(store, *catalog, path);
}

std::shared_ptr<const Catalog> Dashboard::current_catalog(const history::Store& store) {
  const std::string revision = history::read_revision(store);
  const std::scoped_lock lock(mutex_);
  if (!catalog_ || catalog_->revision != revision) {
    catalog_ = std::make_shared<const Catalog>(read_catalog(store));
  }
  return catalog_;
}

}  // namespace dexlab::server
