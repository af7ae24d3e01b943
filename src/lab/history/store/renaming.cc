#include "lab/history/store/renaming.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "lab/common/spelling.h"
#include "lab/history/store/local_folder.h"
#include "lab/history/store/sql.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

std::string noun_of(NameKind kind) {
  if (kind == NameKind::kBenchmark) return "benchmark";
  return kind == NameKind::kToolchain ? "toolchain" : "machine";
}

/// For a Result or a Series.
template <typename Item>
Item with_benchmark_renamed(Item item, const Renaming& renaming) {
  if (renaming.kind != NameKind::kBenchmark) return item;
  if (item.parent == renaming.from) {
    item.parent = renaming.to;
    if (item.benchmark.starts_with(renaming.from)) {
      item.benchmark.replace(0, renaming.from.size(), renaming.to);
    }
  } else if (item.benchmark == renaming.from) {
    item.benchmark = renaming.to;
  }
  return item;
}

Series renamed(Series series, const Renaming& renaming) {
  if (renaming.kind == NameKind::kBenchmark) return with_benchmark_renamed(series, renaming);
  std::string& name = renaming.kind == NameKind::kToolchain ? series.toolchain : series.machine;
  if (name == renaming.from) name = renaming.to;
  return series;
}

std::vector<std::string> names_in(const Run& run, const Result& result, NameKind kind) {
  if (kind != NameKind::kBenchmark)
    return {kind == NameKind::kToolchain ? run.toolchain : run.machine};
  if (result.parent.empty()) return {result.benchmark};
  return {result.benchmark, result.parent};
}

auto key_of(const Series& series) {
  return std::tuple(series.benchmark, series.toolchain, series.machine, series.metric, series.unit);
}

struct Move {
  Series to;          ///< Under its old id.
  int64_t joins = 0;  ///< The id of the series that has those names already, if any.
};

std::vector<Move> moves_of(const Store& store, const Renaming& renaming) {
  const std::vector<Series> all = store.series();
  std::map<decltype(key_of({})), int64_t> ids;
  for (const Series& series : all) ids[key_of(series)] = series.id;
  std::vector<Move> moves;
  for (const Series& series : all) {
    Move move{renamed(series, renaming)};
    if (key_of(move.to) != key_of(series)) {
      if (const auto other = ids.find(key_of(move.to)); other != ids.end())
        move.joins = other->second;
    } else if (move.to.parent == series.parent) {
      continue;
    }
    moves.push_back(std::move(move));
  }
  return moves;
}

void require_distinct_results(const Inventory& inventory, std::span<const Entry> renamed_entries,
                              const Renaming& renaming) {
  std::set<std::pair<size_t, std::string_view>> taken;
  for (const Entry& entry : inventory.entries) taken.emplace(entry.run, entry.result.benchmark);
  for (const Entry& entry : renamed_entries) {
    const std::string name = with_benchmark_renamed(entry.result, renaming).benchmark;
    if (name == entry.result.benchmark || !taken.contains({entry.run, name})) continue;
    const Run& run = inventory.run_of(entry);
    fail("run {}, at {}, has both {} and {}; remove one of them from it first", run.id,
         short_hash(run.commit), entry.result.benchmark, name);
  }
}

void move_series(SQLite::Database& database, const Move& move) {
  const Series& to = move.to;
  if (move.joins == 0) {
    Query(database,
          "UPDATE series SET benchmark = ?, parent = ?, toolchain = ?, machine = ? WHERE id = ?",
          to.benchmark, to.parent, to.toolchain, to.machine, to.id)
        .execute();
    return;
  }
  for (const char* table : {"points", "confirmations"}) {
    Query(database,
          fmt::format("UPDATE OR REPLACE {} SET series_id = ? WHERE series_id = ?", table),
          move.joins, to.id)
        .execute();
  }
  Query(database, "DELETE FROM series WHERE id = ?", to.id).execute();
}

/// Returns the entries whose local messages now exist under both names.
std::vector<Entry> rename_results(Store& store, const Inventory& inventory,
                                  std::span<const Entry> entries, const Renaming& renaming) {
  Query update(store.database(), "UPDATE results SET benchmark = ?, parent = ? WHERE id = ?");
  std::map<std::string, std::string> new_names;
  std::vector<Entry> copied;
  for (const Entry& entry : entries) {
    const Result to = with_benchmark_renamed(entry.result, renaming);
    const std::string message = to.status == Status::kOk ? "" : store.message(to.id);
    update.with(to.benchmark, to.parent, to.id).execute();
    if (to.benchmark == entry.result.benchmark) continue;
    new_names[entry.result.benchmark] = to.benchmark;
    if (message.empty()) continue;
    LocalFolder(store.path()).write_message(inventory.run_of(entry).uid, to.benchmark, message);
    copied.push_back(entry);
  }
  for (const auto& [from, to] : new_names) {
    Query(store.database(), "UPDATE OR IGNORE acceptances SET benchmark = ? WHERE benchmark = ?",
          to, from)
        .execute();
  }
  return copied;
}

}  // namespace

RenamingPlan plan_renaming(const Store& store, const Inventory& inventory,
                           const Renaming& renaming) {
  if (renaming.to.empty()) fail("the new name is empty");
  if (renaming.to == renaming.from) fail("the new name is the old one");
  RenamingPlan plan;
  std::set<std::string> known;
  for (const Entry& entry : inventory.entries) {
    const std::vector<std::string> names =
        names_in(inventory.run_of(entry), entry.result, renaming.kind);
    known.insert(names.begin(), names.end());
    if (std::ranges::count(names, renaming.from) > 0) plan.entries.push_back(entry);
  }
  if (known.empty()) fail("the history is empty");
  if (plan.entries.empty()) {
    fail("the history has no {} '{}'; {}", noun_of(renaming.kind), renaming.from,
         suggest(renaming.from, std::vector(known.begin(), known.end())));
  }
  require_distinct_results(inventory, plan.entries, renaming);
  for (const Move& move : moves_of(store, renaming)) plan.merged_series += move.joins != 0 ? 1 : 0;
  return plan;
}

void rename(Store& store, const Renaming& renaming) {
  Inventory inventory;
  std::vector<Entry> copied;
  store.transaction([&] {
    inventory = read_inventory(store);
    const RenamingPlan plan = plan_renaming(store, inventory, renaming);
    for (const Move& move : moves_of(store, renaming)) move_series(store.database(), move);
    if (renaming.kind == NameKind::kBenchmark) {
      copied = rename_results(store, inventory, plan.entries, renaming);
    } else {
      Query(store.database(),
            fmt::format("UPDATE runs SET {0} = ? WHERE {0} = ?", noun_of(renaming.kind)),
            renaming.to, renaming.from)
          .execute();
    }
    store.database().exec("UPDATE edits SET count = count + 1");
  });
  for (const Entry& entry : copied) {
    LocalFolder(store.path()).remove_message(inventory.run_of(entry).uid, entry.result.benchmark);
  }
  // The old name may be one that was not meant to be published.
  store.compact();
}

}  // namespace dexlab::history
