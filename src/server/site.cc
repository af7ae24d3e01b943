#include "server/site.h"

#include "server/routes.h"
#include "support/files.h"
#include "support/parallel.h"

namespace dexlab::server {

size_t write_site(const history::Store& store, const std::filesystem::path& folder) {
  const Catalog catalog = read_catalog(store);
  const auto write = [&](const history::Store& reader, std::string_view path) {
    write_file(folder / path, read_path(reader, catalog, path).value().content);
  };
  const std::vector<std::string> paths = other_paths(store, catalog);
  std::vector<std::optional<history::Store>> readers(default_thread_count());
  parallel_for(paths.size(), readers.size(), [&](size_t index, unsigned worker) {
    if (!readers[worker]) readers[worker] = history::Store::open_read_only(store.path());
    write(*readers[worker], paths[index]);
  });
  write(store, kIndexPath);
  return paths.size() + 1;
}

}  // namespace dexlab::server
