// Commits and their order.
//
// A commit's position is its time in microseconds, raised where needed to lie above its parents':
// git's "corrected commit date". It is settled when the commit is written, so readers only sort by
// a column, and adding a commit moves nothing but descendants that claim to be older than it.
#include <algorithm>
#include <map>
#include <unordered_map>

#include "lab/history/store/sql.h"
#include "lab/history/store/store.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

constexpr int64_t kPositionsPerSecond = 1'000'000;
/// In the year 2223. Keeps positions below 2^53, which JavaScript holds exactly.
constexpr int64_t kLatestTime = 8'000'000'000;
constexpr size_t kShortestPrefix = 4;

std::vector<Commit> read_commits(SQLite::Database& database, const std::string& condition,
                                 const auto&... values) {
  Query query(database,
              "SELECT hash, position, author, title, time, url, version, parents_are_guessed, "
              "parent FROM commits LEFT JOIN parents ON child = hash WHERE " +
                  condition + " ORDER BY position, ordinal",
              values...);
  std::vector<Commit> commits;
  while (query.next()) {
    if (commits.empty() || commits.back().position != query.integer(1)) {
      commits.push_back({.hash = query.text(0),
                         .author = query.text(2),
                         .title = query.text(3),
                         .time = query.integer(4),
                         .parents_are_guessed = query.integer(7) != 0,
                         .url = query.text(5),
                         .version = query.text(6),
                         .position = query.integer(1)});
    }
    if (!query.is_null(8)) commits.back().parents.push_back(query.text(8));
  }
  return commits;
}

/// Indices into `commits`, parents first and otherwise as given.
std::vector<size_t> parents_first(std::span<const Commit> commits) {
  std::unordered_map<std::string_view, size_t> index_of;
  for (size_t i = 0; i < commits.size(); ++i) index_of.emplace(commits[i].hash, i);

  std::vector<size_t> order;
  std::vector<bool> seen(commits.size());
  std::vector<std::pair<size_t, size_t>> path;  // A commit, and its next parent to look at.
  auto enter = [&](size_t index) {
    if (!seen[index]) path.emplace_back(index, 0);
    seen[index] = true;
  };
  for (size_t start = 0; start < commits.size(); ++start) {
    enter(start);
    while (!path.empty()) {
      auto& [index, next_parent] = path.back();
      if (next_parent == commits[index].parents.size()) {
        order.push_back(index);
        path.pop_back();
      } else if (auto parent = index_of.find(commits[index].parents[next_parent++]);
                 parent != index_of.end()) {
        enter(parent->second);
      }
    }
  }
  return order;
}

class CommitWriter {
 public:
  explicit CommitWriter(SQLite::Database& database) : database_(database) {}

  void add(const Commit& commit) {
    if (commit.hash.empty()) fail("a commit needs a hash or a name");
    if (position_of(commit.hash)) {
      complete(commit);
    } else {
      insert(commit);
    }
    if (improves_parents(commit)) set_parents(commit);
    restore_order(commit.hash);
  }

 private:
  std::optional<int64_t> position_of(std::string_view hash) {
    return position_.with(hash).first_integer();
  }

  /// The first unused position from `wanted` on.
  int64_t free_position(int64_t wanted) {
    if (!is_taken_.with(wanted).first_integer()) return wanted;
    const int64_t end_of_second = (wanted / kPositionsPerSecond + 1) * kPositionsPerSecond;
    return free_position(last_below_.with(end_of_second).first_integer().value_or(wanted) + 1);
  }

  static int64_t position_at(int64_t time) {
    return std::clamp<int64_t>(time, 0, kLatestTime) * kPositionsPerSecond;
  }

  void insert(const Commit& commit) {
    // Without a date, commits stand in their order of arrival.
    const int64_t wanted = commit.time > 0
                               ? position_at(commit.time)
                               : last_below_.with(INT64_MAX).first_integer().value_or(0) + 1;
    insert_
        .with(commit.hash, free_position(wanted), commit.author, commit.title, commit.time,
              commit.url, commit.version)
        .execute();
  }

  void complete(const Commit& commit) {
    if (commit.time > 0 && set_time_.with(commit.hash, commit.time).execute() > 0) {
      move(commit.hash, free_position(position_at(commit.time)));
    }
    complete_.with(commit.hash, commit.author, commit.title, commit.url, commit.version).execute();
  }

  bool improves_parents(const Commit& commit) {
    if (commit.parents.empty()) return false;
    const std::optional<int64_t> stored_are_guessed =
        stored_parents_.with(commit.hash).first_integer();
    return !stored_are_guessed || (*stored_are_guessed != 0 && !commit.parents_are_guessed);
  }

  void set_parents(const Commit& commit) {
    clear_parents_.with(commit.hash).execute();
    mark_parents_.with(commit.hash, commit.parents_are_guessed).execute();
    int ordinal = 0;
    for (const std::string& parent : commit.parents) {
      if (make_room_for_edge(commit, parent)) {
        add_parent_.with(commit.hash, ordinal++, parent).execute();
      }
    }
  }

  /// Files can contradict git and each other, but the graph must stay free of cycles. Guesses give
  /// way to git; otherwise the later claim does.
  bool make_room_for_edge(const Commit& child, const std::string& parent) {
    if (!descends_from(parent, child.hash)) return true;
    if (child.parents_are_guessed) return false;
    Query(database_,
          std::string(kDescendants) +
              "DELETE FROM parents WHERE parent IN descendants "
              "AND (SELECT parents_are_guessed FROM commits WHERE hash = child)",
          child.hash, position_of(parent).value_or(INT64_MAX))
        .execute();
    return !descends_from(parent, child.hash);
  }

  bool descends_from(const std::string& descendant, const std::string& ancestor) {
    if (descendant == ancestor) return true;
    const std::optional<int64_t> position = position_of(descendant);
    return position && is_descendant_.with(ancestor, *position, descendant).first_integer();
  }

  void move(const std::string& hash, int64_t position) {
    move_commit_.with(hash, position).execute();
    move_points_.with(hash, position).execute();
  }

  /// Raises a commit above its parents, and then its descendants above it.
  void restore_order(const std::string& start) {
    std::multimap<int64_t, std::string> pending = {{0, start}};
    while (!pending.empty()) {
      const std::string hash = std::move(pending.extract(pending.begin()).mapped());
      const int64_t floor = highest_parent_.with(hash).first_integer().value_or(-1);
      if (position_of(hash) <= floor) {
        move(hash, free_position(floor + 1));
      } else if (hash != start) {
        continue;
      }
      for (children_.with(hash); children_.next();) {
        pending.emplace(children_.integer(0), children_.text(1));
      }
    }
  }

  /// ?1 and its descendants, as far as position ?2.
  static constexpr std::string_view kDescendants =
      "WITH RECURSIVE descendants(name) AS (VALUES (?1) UNION "
      "SELECT child FROM descendants JOIN parents ON parent = name JOIN commits ON hash = child "
      "WHERE position <= ?2) ";

  SQLite::Database& database_;
  Query position_{database_, "SELECT position FROM commits WHERE hash = ?"};
  Query is_taken_{database_, "SELECT 1 FROM commits WHERE position = ?"};
  Query last_below_{database_, "SELECT max(position) FROM commits WHERE position < ?"};
  Query insert_{database_, "INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?, 0)"};
  Query set_time_{database_, "UPDATE commits SET time = ?2 WHERE hash = ?1 AND time <= 0"};
  Query complete_{database_,
                  "UPDATE commits SET author = iif(author = '', ?2, author), "
                  "title = iif(title = '', ?3, title), url = iif(url = '', ?4, url), "
                  "version = iif(version = '', ?5, version) WHERE hash = ?1"};
  Query stored_parents_{
      database_,
      "SELECT parents_are_guessed FROM commits JOIN parents ON child = hash AND hash = ?"};
  Query clear_parents_{database_, "DELETE FROM parents WHERE child = ?"};
  Query mark_parents_{database_, "UPDATE commits SET parents_are_guessed = ?2 WHERE hash = ?1"};
  Query add_parent_{database_, "INSERT INTO parents VALUES (?, ?, ?)"};
  Query is_descendant_{database_,
                       std::string(kDescendants) + "SELECT 1 FROM descendants WHERE name = ?3"};
  Query highest_parent_{
      database_, "SELECT max(position) FROM parents JOIN commits ON hash = parent WHERE child = ?"};
  Query children_{
      database_,
      "SELECT position, hash FROM parents JOIN commits ON hash = child WHERE parent = ?"};
  Query move_commit_{database_, "UPDATE commits SET position = ?2 WHERE hash = ?1"};
  Query move_points_{database_,
                     "UPDATE points SET position = ?2 WHERE result_id IN (SELECT results.id "
                     "FROM runs JOIN results ON run_id = runs.id WHERE commit_hash = ?1)"};
};

}  // namespace

void Store::add_commits(std::span<const Commit> commits) {
  transaction([&] {
    CommitWriter writer(*database_);
    for (const size_t index : parents_first(commits)) writer.add(commits[index]);
  });
}

bool Store::has_commits() const { return Query(*database_, "SELECT 1 FROM commits").next(); }

bool Store::has_commit(std::string_view hash) const {
  return Query(*database_, "SELECT 1 FROM commits WHERE hash = ?", hash).next();
}

std::optional<Commit> Store::find_commit(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  std::vector<Commit> found = read_commits(*database_, "hash = ?", name);
  if (found.empty()) found = read_commits(*database_, "version = ?", name);
  if (found.empty() && name.size() >= kShortestPrefix) {
    // Only a hash can be abbreviated: v2.0 is not short for v2.0-rc1, nor build 1000 for 10001.
    found = read_commits(*database_,
                         "hash > ?1 AND hash < ?1 || 'g' AND length(hash) >= 7 "
                         "AND hash NOT GLOB '*[^0-9a-f]*'",
                         name);
  }
  if (found.size() > 1) {
    fail("'{}' could be {} or {}: give more of it", name, found[0].hash, found[1].hash);
  }
  return found.empty() ? std::nullopt : std::optional(std::move(found[0]));
}

std::vector<Commit> Store::commits(int64_t first_position, int64_t last_position) const {
  return read_commits(*database_, "position BETWEEN ? AND ?", first_position, last_position);
}

void Store::visit_ancestors(std::string_view hash,
                            const std::function<bool(const Commit&)>& visit) const {
  std::map<int64_t, Commit> frontier;
  auto add_parents_of = [&](std::string_view child) {
    for (Commit& parent :
         read_commits(*database_, "hash IN (SELECT parent FROM parents WHERE child = ?)", child)) {
      frontier.emplace(parent.position, std::move(parent));
    }
  };
  add_parents_of(hash);
  while (!frontier.empty()) {
    const Commit commit = std::move(frontier.extract(std::prev(frontier.end())).mapped());
    if (!visit(commit)) return;
    add_parents_of(commit.hash);
  }
}

}  // namespace dexlab::history
