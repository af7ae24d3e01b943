#include "lab/history/store/breakdowns.h"

#include <map>

#include "lab/history/store/sql.h"
#include "lab/history/store/store.h"

namespace dexlab::history {

namespace {

/// A chain of differences starts afresh once it holds this many rows for each class, so a read
/// costs at most that many times a plain list's.
constexpr size_t kChainRowsPerClass = 4;

using Sizes = std::map<std::string, std::pair<int64_t, int64_t>>;

struct Chain {
  Sizes sizes;
  size_t rows = 0;
};

Chain replay(SQLite::Database& database, int64_t id) {
  Query query(database,
              "WITH RECURSIVE chain(link) AS (VALUES (?) UNION "
              "SELECT base_id FROM chain JOIN breakdowns ON id = link WHERE base_id IS NOT NULL) "
              "SELECT name, exclusive, shared FROM class_sizes JOIN class_names ON id = name_id "
              "WHERE breakdown_id IN chain ORDER BY breakdown_id",
              id);
  Chain chain;
  for (; query.next(); ++chain.rows) {
    if (query.is_null(1)) {
      chain.sizes.erase(query.text(0));
    } else {
      chain.sizes[query.text(0)] = {query.integer(1), query.integer(2)};
    }
  }
  return chain;
}

struct Difference {
  std::string_view name;
  std::optional<int64_t> exclusive;
  std::optional<int64_t> shared;
};

std::vector<Difference> differences(const Sizes& before, const Sizes& after) {
  std::vector<Difference> changed;
  for (const auto& [name, size] : after) {
    auto old = before.find(name);
    if (old == before.end() || old->second != size) {
      changed.push_back({name, size.first, size.second});
    }
  }
  for (const auto& [name, size] : before) {
    if (!after.contains(name)) changed.push_back({name});
  }
  return changed;
}

int64_t insert(SQLite::Database& database, std::optional<int64_t> base_id,
               const std::vector<Difference>& rows) {
  Query(database, "INSERT INTO breakdowns VALUES (NULL, ?)", base_id).execute();
  const int64_t id = database.getLastInsertRowid();
  Query add_name(database, "INSERT OR IGNORE INTO class_names VALUES (NULL, ?)");
  Query add_size(database,
                 "INSERT INTO class_sizes SELECT ?, id, ?, ? FROM class_names WHERE name = ?");
  for (const Difference& row : rows) {
    add_name.with(row.name).execute();
    add_size.with(id, row.exclusive, row.shared, row.name).execute();
  }
  return id;
}

int64_t write_against(SQLite::Database& database, std::optional<int64_t> base_id,
                      const Sizes& sizes) {
  if (base_id) {
    const Chain base = replay(database, *base_id);
    const std::vector<Difference> changed = differences(base.sizes, sizes);
    if (changed.empty()) return *base_id;
    if (base.rows + changed.size() <= kChainRowsPerClass * sizes.size()) {
      return insert(database, base_id, changed);
    }
  }
  return insert(database, std::nullopt, differences({}, sizes));
}

}  // namespace

int64_t write_breakdown(SQLite::Database& database, std::string_view benchmark,
                        std::string_view toolchain, const std::vector<ClassSize>& classes) {
  Sizes sizes;
  for (const ClassSize& row : classes) {
    auto& [exclusive, shared] = sizes[row.name];
    exclusive += row.exclusive;
    shared += row.shared;
  }

  const std::optional<int64_t> base_id =
      Query(database,
            "SELECT breakdown_id FROM results JOIN runs ON runs.id = run_id WHERE benchmark = ? "
            "AND toolchain = ? AND breakdown_id IS NOT NULL ORDER BY results.id DESC LIMIT 1",
            benchmark, toolchain)
          .first_integer();
  return write_against(database, base_id, sizes);
}

void write_parts(SQLite::Database& database, int64_t result_id, std::string_view benchmark,
                 std::string_view toolchain, const std::vector<Part>& parts) {
  Sizes sizes;
  for (const Part& part : parts) sizes[part.level + ":" + part.name].first += part.bytes;
  const std::optional<int64_t> base_id =
      Query(database,
            "SELECT parts.breakdown_id FROM parts CROSS JOIN results ON results.id = result_id "
            "CROSS JOIN runs ON runs.id = run_id WHERE benchmark = ? AND toolchain = ? "
            "ORDER BY result_id DESC LIMIT 1",
            benchmark, toolchain)
          .first_integer();
  const int64_t id = write_against(database, base_id, sizes);
  Query(database, "INSERT INTO parts VALUES (?, ?)", result_id, id).execute();
}

std::optional<int64_t> parts_id(const Store& store, int64_t result_id) {
  return Query(store.database(), "SELECT breakdown_id FROM parts WHERE result_id = ?", result_id)
      .first_integer();
}

std::vector<ClassSize> read_breakdown(SQLite::Database& database, int64_t id) {
  const Chain chain = replay(database, id);
  std::vector<ClassSize> classes;
  classes.reserve(chain.sizes.size());
  for (const auto& [name, size] : chain.sizes) classes.push_back({name, size.first, size.second});
  return classes;
}

}  // namespace dexlab::history
