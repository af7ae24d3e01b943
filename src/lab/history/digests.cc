#include "lab/history/digests.h"

#include <fmt/format.h>

#include "lab/history/store/sql.h"
#include "lab/history/timeline.h"
#include "support/hash.h"

namespace dexlab::history {
namespace {

uint64_t common_digest(const Store& store) {
  uint64_t digest = 0;
  for (Query query(store.database(),
                   "SELECT count FROM edits UNION ALL "
                   "SELECT json_array(id, benchmark, parent, metric, unit, better, toolchain, "
                   "machine) FROM series");
       query.next();) {
    digest = extend_digest(digest, query.text(0));
  }
  return digest;
}

/// Each row of `sql` is a position and some text.
void add_to_commits(const Store& store, const std::string& sql, Digests& digests) {
  for (Query query(store.database(), sql); query.next();) {
    uint64_t& digest = digests.commits.try_emplace(query.integer(0), digests.common).first->second;
    digest = extend_digest(digest, query.text(1));
  }
}

void add_breakdowns(const Store& store, Digests& digests) {
  // The run that first used a breakdown tells it from one with that id in another history.
  Query query(store.database(),
              "SELECT breakdowns.id, base_id, uid || benchmark FROM breakdowns LEFT JOIN "
              "(SELECT breakdown_id, benchmark, run_id, min(id) FROM "
              "(SELECT id, breakdown_id, benchmark, run_id FROM results UNION ALL "
              "SELECT id, parts.breakdown_id, benchmark, run_id FROM parts "
              "JOIN results ON id = result_id) "
              "WHERE breakdown_id IS NOT NULL GROUP BY breakdown_id) "
              "ON breakdown_id = breakdowns.id LEFT JOIN runs ON runs.id = run_id "
              "ORDER BY breakdowns.id");
  const std::string revision = read_revision(store);
  while (query.next()) {
    const uint64_t base = query.is_null(1) ? digests.common : digests.breakdowns[query.integer(1)];
    digests.breakdowns[query.integer(0)] = extend_digest(
        base, fmt::format("{} {}", query.integer(0), query.is_null(2) ? revision : query.text(2)));
  }
}

}  // namespace

uint64_t extend_digest(uint64_t digest, std::string_view text) {
  return hash_text(fmt::format("{:016x}{}", digest, text));
}

Digests read_digests(const Store& store) {
  Digests digests{.common = common_digest(store)};
  for (const char* sql :
       {"SELECT position, json_array(position, hash, author, title, time, url, version) "
        "FROM commits",
        "SELECT position, parent FROM parents JOIN commits ON hash = child ORDER BY child, ordinal",
        "SELECT position, json_array(id, uid, (SELECT count(*) || '-' || total(id) FROM results "
        "WHERE run_id = runs.id)) FROM runs JOIN commits ON hash = commit_hash ORDER BY id",
        "SELECT position, json_array(benchmark, metric, note) FROM acceptances "
        "JOIN commits ON hash = commit_hash ORDER BY commit_hash, benchmark, metric"}) {
    add_to_commits(store, sql, digests);
  }
  add_breakdowns(store, digests);
  return digests;
}

}  // namespace dexlab::history
