// Runs, results and the series that they form.
#include <algorithm>
#include <random>

#include <fmt/format.h>
#include "lab/history/store/breakdowns.h"
#include "lab/history/store/encoding.h"
#include "lab/history/store/local_folder.h"
#include "lab/history/store/sql.h"
#include "lab/history/store/store.h"
#include "lab/history/timeline.h"
#include "support/error.h"
#include "support/split.h"

namespace dexlab::history {

namespace {

std::string random_uid() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
}

std::vector<Run> read_runs(SQLite::Database& database, const std::string& condition,
                           const auto&... values) {
  Query query(database,
              "SELECT id, uid, commit_hash, toolchain, toolchain_version, machine, "
              "machine_details, line, branch, dirty, runs.time, source, in_worktree, patch "
              "FROM runs JOIN commits ON hash = commit_hash WHERE " +
                  condition + " ORDER BY position, id",
              values...);
  std::vector<Run> runs;
  while (query.next()) {
    runs.push_back({.id = query.integer(0),
                    .uid = query.text(1),
                    .commit = query.text(2),
                    .toolchain = query.text(3),
                    .toolchain_version = query.text(4),
                    .machine = query.text(5),
                    .machine_details = query.text(6),
                    .line = from_name<Line>(query.text(7)),
                    .branch = query.text(8),
                    .dirty = query.integer(9) != 0,
                    .time = query.integer(10),
                    .source = query.text(11),
                    .in_worktree = query.integer(12) != 0,
                    .patch = query.text(13)});
  }
  return runs;
}

void add_points(SQLite::Database& database, const Run& run, int64_t result_id,
                const Result& result) {
  const std::optional<int64_t> position =
      Query(database, "SELECT position FROM commits WHERE hash = ?", run.commit).first_integer();
  Query find_series(database,
                    "SELECT id FROM series WHERE benchmark = ? AND toolchain = ? AND machine = ? "
                    "AND metric = ? AND unit = ?");
  Query add_point(database, "INSERT INTO points VALUES (?, ?, ?, ?, ?, ?)");
  for (const Measurement& measurement : result.measurements) {
    const std::string samples = encode_samples(measurement.samples);
    if (samples == encode_samples({})) continue;
    std::optional<int64_t> series_id = find_series
                                           .with(result.benchmark, run.toolchain, run.machine,
                                                 measurement.metric, measurement.unit)
                                           .first_integer();
    if (!series_id) {
      Query(database, "INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", result.benchmark,
            result.parent, measurement.metric, measurement.unit, name_of(measurement.better),
            run.toolchain, run.machine)
          .execute();
      series_id = database.getLastInsertRowid();
    }
    add_point
        .with(series_id, position, result_id, run.can_be_baseline(), samples,
              encode_samples(measurement.warmups))
        .execute();
  }
}

}  // namespace

int64_t Store::add_run(const Run& run) {
  int64_t id = 0;
  transaction([&] {
    if (auto known =
            Query(*database_, "SELECT id FROM runs WHERE uid = ?", run.uid).first_integer()) {
      id = *known;
      return;
    }
    if (!has_commit(run.commit)) {
      const Commit commit = {.hash = run.commit};
      add_commits({&commit, 1});
    }
    Query(*database_, "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          run.uid.empty() ? random_uid() : run.uid, run.commit, run.toolchain,
          run.toolchain_version, run.machine, run.machine_details, name_of(run.line), run.branch,
          run.dirty, run.time, run.source, run.in_worktree, run.patch)
        .execute();
    id = database_->getLastInsertRowid();
  });
  return id;
}

void Store::mark_dirty(int64_t run_id, std::string_view patch) {
  transaction([&] {
    Query(*database_, "UPDATE runs SET dirty = 1, patch = ? WHERE id = ?", patch, run_id).execute();
    Query(*database_,
          "UPDATE points SET can_be_baseline = 0 "
          "WHERE result_id IN (SELECT id FROM results WHERE run_id = ?)",
          run_id)
        .execute();
    database_->exec("UPDATE edits SET count = count + 1");
  });
}

bool Store::add_result(int64_t run_id, const Result& result) {
  bool is_new = false;
  transaction([&] {
    const Run owner = run(run_id);
    is_new =
        Query(*database_,
              "INSERT INTO results VALUES (NULL, ?, ?, ?, ?, '', ?, ?, NULL) "
              "ON CONFLICT DO NOTHING",
              run_id, result.benchmark, result.parent, name_of(result.status),
              fmt::format("{}", fmt::join(result.output_hashes, " ")), result.is_nondeterministic())
            .execute() > 0;
    if (!is_new) return;
    const int64_t id = database_->getLastInsertRowid();
    if (result.status == Status::kOk) add_points(*database_, owner, id, result);
    if (!result.message.empty()) {
      LocalFolder(path_).write_message(owner.uid, result.benchmark, result.message);
    }
    if (const Conditions& conditions = result.conditions; conditions != Conditions()) {
      Query(*database_, "INSERT INTO conditions VALUES (?, ?, ?, ?, ?, ?)", id,
            encode_samples(conditions.control_wall), encode_samples(conditions.control_cpu),
            conditions.tool_digest, conditions.input_digest, conditions.tool)
          .execute();
    }
    if (result.timing) {
      Query(*database_, "INSERT INTO timings VALUES (?, ?)", id, encode_timing(*result.timing))
          .execute();
    }
    if (!result.classes.empty()) {
      Query(*database_, "UPDATE results SET breakdown_id = ? WHERE id = ?",
            write_breakdown(*database_, result.benchmark, owner.toolchain, result.classes), id)
          .execute();
    }
    if (!result.parts.empty()) {
      write_parts(*database_, id, result.benchmark, owner.toolchain, result.parts);
    }
  });
  return is_new;
}

Run Store::run(int64_t id) const {
  std::vector<Run> found = read_runs(*database_, "id = ?", id);
  if (found.empty()) fail("{}: there is no run {}", path_.string(), id);
  return std::move(found[0]);
}

std::vector<Run> Store::runs() const { return read_runs(*database_, "TRUE"); }

std::vector<Run> Store::runs_at(std::string_view hash) const {
  return read_runs(*database_, "commit_hash = ?", hash);
}

std::vector<Result> Store::results(int64_t run_id) const {
  Query query(*database_,
              "SELECT id, benchmark, parent, status, output_hashes FROM results "
              "WHERE run_id = ? ORDER BY id",
              run_id);
  Query points(*database_,
               "SELECT metric, unit, better, samples, warmups FROM points "
               "JOIN series ON series.id = series_id WHERE result_id = ? ORDER BY series_id");
  std::vector<Result> results;
  while (query.next()) {
    Result result = {.id = query.integer(0),
                     .benchmark = query.text(1),
                     .parent = query.text(2),
                     .status = from_name<Status>(query.text(3)),
                     .output_hashes = split(query.text(4), ' '),
                     .conditions = conditions(query.integer(0))};
    if (result.status != Status::kOk) result.message = message(result.id);
    for (points.with(result.id); points.next();) {
      result.measurements.push_back({.metric = points.text(0),
                                     .unit = points.text(1),
                                     .better = from_name<Better>(points.text(2)),
                                     .samples = decode_samples(points.text(3)),
                                     .warmups = decode_samples(points.text(4))});
    }
    results.push_back(std::move(result));
  }
  return results;
}

std::optional<Phase> Store::timing(int64_t result_id) const {
  Query query(*database_, "SELECT tree FROM timings WHERE result_id = ?", result_id);
  return query.next() ? std::optional(decode_timing(query.text(0))) : std::nullopt;
}

std::vector<ClassSize> Store::classes(int64_t result_id) const {
  const std::optional<int64_t> id = breakdown_id(*this, result_id);
  return id ? read_breakdown(*database_, *id) : std::vector<ClassSize>();
}

std::vector<Part> Store::parts(int64_t result_id) const {
  const std::optional<int64_t> id = parts_id(*this, result_id);
  std::vector<Part> parts;
  if (!id) return parts;
  for (const ClassSize& row : read_breakdown(*database_, *id)) {
    const size_t colon = row.name.find(':');
    parts.push_back({row.name.substr(0, colon), row.name.substr(colon + 1), row.bytes()});
  }
  return parts;
}

Conditions Store::conditions(int64_t result_id) const {
  Query query(*database_,
              "SELECT control_wall, control_cpu, tool_digest, input_digest, tool FROM conditions "
              "WHERE result_id = ?",
              result_id);
  if (!query.next()) return {};
  return {decode_samples(query.text(0)), decode_samples(query.text(1)), query.text(2),
          query.text(3), query.text(4)};
}

std::string Store::message(int64_t result_id) const {
  Query query(*database_,
              "SELECT message, uid, benchmark FROM results JOIN runs ON runs.id = run_id "
              "WHERE results.id = ?",
              result_id);
  if (!query.next()) return "";
  // Only a version 1 file that was opened for reading still has its messages in the table.
  if (std::string stored = query.text(0); !stored.empty()) return stored;
  return LocalFolder(path_).read_message(query.text(1), query.text(2));
}

std::vector<Series> Store::series() const {
  Query query(*database_,
              "SELECT id, benchmark, parent, metric, unit, better, toolchain, machine FROM series "
              "ORDER BY benchmark, toolchain, machine, id");
  std::vector<Series> all;
  while (query.next()) {
    all.push_back({.id = query.integer(0),
                   .benchmark = query.text(1),
                   .parent = query.text(2),
                   .metric = query.text(3),
                   .unit = query.text(4),
                   .better = from_name<Better>(query.text(5)),
                   .toolchain = query.text(6),
                   .machine = query.text(7)});
  }
  return all;
}

std::vector<Point> Store::points(int64_t series_id, const Window& window) const {
  // CROSS JOIN pins the plan: walk the points backwards, and stop when there are enough.
  Query query(*database_,
              "SELECT commit_hash, position, run_id, result_id, can_be_baseline, samples, warmups "
              "FROM points CROSS JOIN results ON results.id = result_id "
              "CROSS JOIN runs ON runs.id = run_id "
              "WHERE series_id = ? AND position BETWEEN ? AND ? AND can_be_baseline >= ? "
              "ORDER BY position DESC, result_id DESC",
              series_id, window.first_position, window.last_position, window.baselines_only);
  std::vector<Point> points;
  size_t commits = 0;
  while (query.next()) {
    const bool is_next_commit = points.empty() || points.back().position != query.integer(1);
    if (is_next_commit && commits++ == window.latest_commits) break;
    points.push_back({.commit = query.text(0),
                      .position = query.integer(1),
                      .run_id = query.integer(2),
                      .result_id = query.integer(3),
                      .can_be_baseline = query.integer(4) != 0,
                      .samples = decode_samples(query.text(5)),
                      .warmups = decode_samples(query.text(6))});
  }
  std::ranges::reverse(points);
  return points;
}

}  // namespace dexlab::history
