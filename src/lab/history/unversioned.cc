#include "lab/history/unversioned.h"

#include <fmt/core.h>

#include <ctime>

#include "lab/history/store/sql.h"

namespace dexlab::history {

Commit named_commit(const Store* store, std::string name) {
  Commit commit = {.hash = std::move(name), .parents_are_guessed = true};
  if (store == nullptr || store->has_commit(commit.hash)) return commit;
  Query previous(store->database(),
                 "SELECT hash FROM commits WHERE author = '' ORDER BY position DESC LIMIT 1");
  if (previous.next()) commit.parents = {previous.text(0)};
  return commit;
}

Commit unversioned_commit(const Store* store, uint32_t identity, std::string title) {
  Commit commit = named_commit(store, fmt::format("local-{:08x}", identity));
  commit.title = std::move(title);
  commit.time = std::time(nullptr);
  return commit;
}

}  // namespace dexlab::history
