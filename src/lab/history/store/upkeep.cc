#include "lab/history/store/upkeep.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "lab/history/store/local_folder.h"
#include "lab/history/store/sql.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

/// A breakdown stays while a result has it, or has one that is stored as differences from it.
constexpr const char* kRemoveUnused = R"sql(
DELETE FROM runs WHERE id NOT IN (SELECT run_id FROM results);
DELETE FROM confirmations WHERE EXISTS (
  SELECT 1 FROM commits WHERE hash IN (before_hash, after_hash) AND NOT EXISTS (
    SELECT 1 FROM points
    WHERE points.series_id = confirmations.series_id AND points.position = commits.position));
DELETE FROM confirmations WHERE series_id NOT IN (SELECT series_id FROM points);
DELETE FROM series WHERE id NOT IN (SELECT series_id FROM points);
CREATE TEMP TABLE used_breakdowns AS
  WITH RECURSIVE used(link) AS (
    SELECT breakdown_id FROM results WHERE breakdown_id IS NOT NULL
    UNION SELECT breakdown_id FROM parts
    UNION SELECT base_id FROM used JOIN breakdowns ON id = link WHERE base_id IS NOT NULL)
  SELECT link FROM used;
DELETE FROM class_sizes WHERE breakdown_id NOT IN used_breakdowns;
DELETE FROM breakdowns WHERE id NOT IN used_breakdowns;
DROP TABLE used_breakdowns;
DELETE FROM class_names WHERE id NOT IN (SELECT name_id FROM class_sizes);
UPDATE edits SET count = count + 1;
)sql";

/// Checking a deleted row's references would scan a whole table for each row, as the columns that
/// refer to breakdowns and class names have no index. kRemoveUnused leaves none dangling.
class UncheckedReferences {
 public:
  explicit UncheckedReferences(SQLite::Database& database) : database_(database) {
    database_.exec("PRAGMA foreign_keys = OFF");
  }
  ~UncheckedReferences() { database_.tryExec("PRAGMA foreign_keys = ON"); }
  UncheckedReferences(const UncheckedReferences&) = delete;
  UncheckedReferences& operator=(const UncheckedReferences&) = delete;

 private:
  SQLite::Database& database_;
};

/// Ids are used again, so after another process's upkeep one may stand for another result.
void require_unchanged(const Store& store, const Inventory& inventory,
                       std::span<const Entry> entries) {
  Query same(store.database(),
             "SELECT 1 FROM results JOIN runs ON runs.id = run_id "
             "WHERE results.id = ? AND benchmark = ? AND uid = ?");
  for (const Entry& entry : entries) {
    const Result& result = entry.result;
    if (same.with(result.id, result.benchmark, inventory.run_of(entry).uid).first_integer())
      continue;
    fail("{}: another process has changed the history meanwhile; nothing was removed",
         store.path().string());
  }
}

void execute_for_each(const Store& store, const std::string& sql, std::span<const Entry> entries) {
  Query query(store.database(), sql);
  for (const Entry& entry : entries) query.with(entry.result.id).execute();
}

/// An acceptance goes with the last result of its commit, so that measuring again judges afresh.
void withdraw_acceptances(const Store& store, const Inventory& inventory,
                          std::span<const Entry> removed) {
  Query query(store.database(),
              "DELETE FROM acceptances WHERE commit_hash = ?1 AND NOT EXISTS ("
              "SELECT 1 FROM results JOIN runs ON runs.id = run_id WHERE runs.commit_hash = ?1)");
  for (const Entry& entry : removed) query.with(inventory.run_of(entry).commit).execute();
}

std::set<std::string> landmarks(const Store& store) {
  std::set<std::string> hashes;
  for (Query query(store.database(),
                   "SELECT hash FROM commits WHERE version != '' "
                   "UNION SELECT commit_hash FROM acceptances");
       query.next();) {
    hashes.insert(query.text(0));
  }
  return hashes;
}

}  // namespace

Inventory read_inventory(const Store& store) {
  Inventory inventory{.runs = store.runs()};
  Query query(store.database(),
              "SELECT id, benchmark, parent, status, breakdown_id IS NOT NULL OR "
              "EXISTS (SELECT 1 FROM parts WHERE result_id = id) OR "
              "EXISTS (SELECT 1 FROM timings WHERE result_id = id) FROM results "
              "WHERE run_id = ? ORDER BY id");
  for (size_t run = 0; run < inventory.runs.size(); ++run) {
    for (query.with(inventory.runs[run].id); query.next();) {
      inventory.entries.push_back({.result = {.id = query.integer(0),
                                              .benchmark = query.text(1),
                                              .parent = query.text(2),
                                              .status = from_name<Status>(query.text(3))},
                                   .run = run,
                                   .has_details = query.integer(4) != 0});
    }
  }
  return inventory;
}

Removal plan_pruning(const Store& store, const Inventory& inventory, const PruneRules& rules) {
  const std::set<std::string> spared = landmarks(store);
  std::map<std::tuple<std::string, std::string, std::string>, std::set<std::string>> newest;
  Removal removal;
  for (auto entry = inventory.entries.rbegin(); entry != inventory.entries.rend(); ++entry) {
    const Run& run = inventory.run_of(*entry);
    const bool is_spared = !run.dirty && spared.contains(run.commit);
    if (!run.can_be_baseline()) {
      if (!is_spared && run.time < rules.aside_before) removal.whole.push_back(*entry);
      continue;
    }
    // Failures do not count, or a broken benchmark would lose its last baseline.
    std::set<std::string>& commits = newest[{entry->result.benchmark, run.toolchain, run.machine}];
    const size_t newer = commits.size() - (commits.contains(run.commit) ? 1 : 0);
    if (entry->result.status == Status::kOk) commits.insert(run.commit);
    if (is_spared) continue;
    if (newer >= rules.commits) {
      removal.whole.push_back(*entry);
    } else if (newer >= rules.detailed_commits && entry->has_details) {
      removal.details.push_back(*entry);
    }
  }
  return removal;
}

void remove(Store& store, const Inventory& inventory, const Removal& removal) {
  const UncheckedReferences unchecked(store.database());
  store.transaction([&] {
    require_unchanged(store, inventory, removal.whole);
    require_unchanged(store, inventory, removal.details);
    execute_for_each(store, "DELETE FROM timings WHERE result_id = ?", removal.details);
    execute_for_each(store, "DELETE FROM parts WHERE result_id = ?", removal.details);
    execute_for_each(store, "UPDATE results SET breakdown_id = NULL WHERE id = ?", removal.details);
    for (const char* table : {"points", "timings", "conditions", "parts"}) {
      execute_for_each(store, fmt::format("DELETE FROM {} WHERE result_id = ?", table),
                       removal.whole);
    }
    execute_for_each(store, "DELETE FROM results WHERE id = ?", removal.whole);
    withdraw_acceptances(store, inventory, removal.whole);
    store.database().exec(kRemoveUnused);
  });
  const LocalFolder local(store.path());
  for (const Entry& entry : removal.whole) {
    if (entry.result.status == Status::kOk) continue;
    local.remove_message(inventory.run_of(entry).uid, entry.result.benchmark);
  }
  store.compact();
}

}  // namespace dexlab::history
