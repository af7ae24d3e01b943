#include "lab/server/site.h"

#include "lab/server/data.h"
#include "lab/server/publication.h"
#include "lab/server/routes.h"
#include "lab/server/site_folder.h"
#include "support/files/files.h"
#include "support/parallel.h"

namespace dexlab::server {

size_t write_site(const history::Store& store, const std::filesystem::path& folder,
                  const SiteOptions& options) {
  const Catalog catalog = read_catalog(store);
  const std::vector<std::string> paths = data_paths(store, catalog);
  require_room_for_site(folder);

  const auto write = [&](const history::Store& reader, std::string_view path) {
    Json json = read_data(reader, catalog, path).value();
    if (path == kIndexPath) json["is_static"] = true;
    if (path == kIndexPath && !options.with_private_details) hide_hosts(store, catalog, json);
    if (!options.with_private_details) hide_output_and_paths(json);
    write_file(folder / path, json_text(json));
  };
  // These come first, since they mark the folder as ours if the export is interrupted.
  for (const std::string_view path : asset_paths()) {
    write_file(folder / path, read_asset(path).value().content);
  }
  std::vector<std::optional<history::Store>> readers(default_thread_count());
  parallel_for(paths.size(), readers.size(), [&](size_t index, unsigned worker) {
    if (!readers[worker]) readers[worker] = history::Store::open_read_only(store.path());
    write(*readers[worker], paths[index]);
  });
  write(store, kIndexPath);
  remove_stale_data(folder, paths);
  return asset_paths().size() + paths.size() + 1;
}

}  // namespace dexlab::server
