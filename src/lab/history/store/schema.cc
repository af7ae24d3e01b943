#include "lab/history/store/schema.h"

#include <array>

#include "lab/history/store/sql.h"
#include "support/error.h"

namespace dexlab::history {

namespace {

constexpr int kApplicationId = 0x64786c62;  // "dxlb"

constexpr const char* kVersion1 = R"sql(
CREATE TABLE commits (
  hash TEXT PRIMARY KEY,
  position INTEGER NOT NULL UNIQUE,  -- above every ancestor's; otherwise in order of time
  author TEXT NOT NULL,
  title TEXT NOT NULL,
  time INTEGER NOT NULL,
  url TEXT NOT NULL,
  version TEXT NOT NULL,
  parents_are_guessed INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE parents (
  child TEXT NOT NULL REFERENCES commits,
  ordinal INTEGER NOT NULL,
  parent TEXT NOT NULL,  -- need not be in commits
  PRIMARY KEY (child, ordinal)
) WITHOUT ROWID;
CREATE INDEX parents_by_parent ON parents (parent);

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  uid TEXT NOT NULL UNIQUE,
  commit_hash TEXT NOT NULL REFERENCES commits,
  toolchain TEXT NOT NULL,
  toolchain_version TEXT NOT NULL,
  machine TEXT NOT NULL,
  machine_details TEXT NOT NULL,
  line TEXT NOT NULL,  -- main, branch or try
  branch TEXT NOT NULL,
  dirty INTEGER NOT NULL,
  time INTEGER NOT NULL,
  source TEXT NOT NULL
);
CREATE INDEX runs_by_commit ON runs (commit_hash);

CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  run_id INTEGER NOT NULL REFERENCES runs,
  benchmark TEXT NOT NULL,
  parent TEXT NOT NULL,
  status TEXT NOT NULL,  -- ok, failed, timed out, unsupported or build failed
  message TEXT NOT NULL,
  output_hashes TEXT NOT NULL,  -- separated by spaces
  nondeterministic INTEGER NOT NULL,
  breakdown_id INTEGER REFERENCES breakdowns,
  UNIQUE (run_id, benchmark)
);
CREATE INDEX results_with_breakdown ON results (benchmark, id) WHERE breakdown_id IS NOT NULL;

CREATE TABLE series (
  id INTEGER PRIMARY KEY,
  benchmark TEXT NOT NULL,
  parent TEXT NOT NULL,
  metric TEXT NOT NULL,
  unit TEXT NOT NULL,
  better TEXT NOT NULL,  -- lower or higher
  toolchain TEXT NOT NULL,
  machine TEXT NOT NULL,
  UNIQUE (benchmark, toolchain, machine, metric, unit)
);

-- Stored in the order of a chart, so that any window of a series is one range scan.
CREATE TABLE points (
  series_id INTEGER NOT NULL REFERENCES series,
  position INTEGER NOT NULL,  -- a copy of the commit's
  result_id INTEGER NOT NULL REFERENCES results,
  can_be_baseline INTEGER NOT NULL,  -- the run is on the main line and not dirty
  samples TEXT NOT NULL,  -- a JSON array of numbers
  warmups TEXT NOT NULL,  -- likewise
  PRIMARY KEY (series_id, position, result_id)
) WITHOUT ROWID;
CREATE INDEX points_by_result ON points (result_id);

CREATE TABLE timings (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  tree TEXT NOT NULL  -- JSON
);

-- A breakdown lists only the classes that differ from its base.
CREATE TABLE breakdowns (
  id INTEGER PRIMARY KEY,
  base_id INTEGER REFERENCES breakdowns
);
CREATE TABLE class_names (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);
CREATE TABLE class_sizes (
  breakdown_id INTEGER NOT NULL REFERENCES breakdowns,
  name_id INTEGER NOT NULL REFERENCES class_names,
  exclusive INTEGER,  -- NULL if the class is gone
  shared INTEGER,
  PRIMARY KEY (breakdown_id, name_id)
) WITHOUT ROWID;

CREATE TABLE acceptances (
  commit_hash TEXT NOT NULL,
  benchmark TEXT NOT NULL,  -- '' for all
  metric TEXT NOT NULL,  -- '' for all
  note TEXT NOT NULL,
  time INTEGER NOT NULL,
  PRIMARY KEY (commit_hash, benchmark, metric)
) WITHOUT ROWID;

-- For people's own queries: one row for each measured sample.
CREATE VIEW samples AS
  SELECT commit_hash, position, series.benchmark, series.toolchain, series.machine, metric, unit,
         can_be_baseline, run_id, sample.key AS iteration, sample.value AS value
  FROM points
  JOIN series ON series.id = series_id
  JOIN results ON results.id = result_id
  JOIN runs ON runs.id = run_id, json_each(points.samples) AS sample;
)sql";

constexpr const char* kVersion2 = R"sql(
ALTER TABLE runs ADD COLUMN in_worktree INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN patch TEXT NOT NULL DEFAULT '';  -- a digest of a dirty run's changes

-- Version 1 ended the details with the host's name.
UPDATE runs SET machine_details = substr(machine_details, 1, instr(machine_details, ', host ') - 1)
  WHERE source LIKE 'dexlab %' AND instr(machine_details, ', host ') > 0;

CREATE TABLE conditions (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  control_wall TEXT NOT NULL,  -- a JSON array of nanoseconds
  control_cpu TEXT NOT NULL,  -- likewise
  tool_digest TEXT NOT NULL,  -- '' if unknown
  input_digest TEXT NOT NULL,  -- likewise
  tool TEXT NOT NULL  -- 'D8', 'R8' or ''
);

CREATE TABLE confirmations (
  series_id INTEGER NOT NULL REFERENCES series,
  before_hash TEXT NOT NULL,
  after_hash TEXT NOT NULL,
  before_samples TEXT NOT NULL,  -- a JSON array, with a number for each round
  after_samples TEXT NOT NULL,  -- likewise
  time INTEGER NOT NULL,
  PRIMARY KEY (series_id, before_hash, after_hash)
) WITHOUT ROWID;

-- Its one row counts the changes that add no result, so that a reader can notice those too.
CREATE TABLE edits (count INTEGER NOT NULL);
INSERT INTO edits VALUES (0);
)sql";

constexpr const char* kVersion3 = R"sql(
-- The files, dependencies and resources of a result's output, as a breakdown whose "classes" are
-- named LEVEL:NAME.
CREATE TABLE parts (
  result_id INTEGER PRIMARY KEY REFERENCES results,
  breakdown_id INTEGER NOT NULL REFERENCES breakdowns
);
)sql";

/// Temporary views hide the tables of their names. These must follow every later migration.
constexpr const char* kVersion1AsVersion2 = R"sql(
CREATE TEMP VIEW runs AS
  SELECT id, uid, commit_hash, toolchain, toolchain_version, machine,
         iif(source LIKE 'dexlab %' AND instr(machine_details, ', host ') > 0,
             substr(machine_details, 1, instr(machine_details, ', host ') - 1),
             machine_details) AS machine_details,
         line, branch, dirty, time, source, 0 AS in_worktree, '' AS patch
  FROM main.runs;
CREATE TEMP VIEW conditions (result_id, control_wall, control_cpu, tool_digest, input_digest, tool)
  AS SELECT 0, '', '', '', '', '' WHERE FALSE;
CREATE TEMP VIEW confirmations
  (series_id, before_hash, after_hash, before_samples, after_samples, time) AS
  SELECT 0, '', '', '', '', 0 WHERE FALSE;
CREATE TEMP VIEW edits (count) AS SELECT 0;
)sql";
constexpr const char* kVersion2AsVersion3 =
    "CREATE TEMP VIEW parts (result_id, breakdown_id) AS SELECT 0, 0 WHERE FALSE";

/// Entry i takes a file from version i to i + 1. A released entry never changes: add another.
constexpr std::array kMigrations = {kVersion1, kVersion2, kVersion3};

}  // namespace

int current_schema_version() { return static_cast<int>(kMigrations.size()); }

int read_schema_version(SQLite::Database& database) {
  // One statement sees one state of a file that another process may be creating.
  Query query(database,
              "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) "
              "FROM pragma_user_version, pragma_application_id");
  query.next();
  const int64_t version = query.integer(0);
  const bool is_new = version == 0 && query.integer(2) == 0;
  if (!is_new && (query.integer(1) != kApplicationId || version <= 0)) {
    fail("is a SQLite file, but not a dexlab history");
  }
  if (version > current_schema_version()) {
    fail("was written by a newer dexlab (schema {}; this one knows up to {}): upgrade dexlab",
         version, current_schema_version());
  }
  return static_cast<int>(version);
}

void view_as_current(SQLite::Database& database, int version) {
  if (version <= 1) database.exec(kVersion1AsVersion2);
  if (version <= 2) database.exec(kVersion2AsVersion3);
}

void migrate(SQLite::Database& database) {
  for (int version = read_schema_version(database); version < current_schema_version(); ++version) {
    database.exec(kMigrations.at(version));
  }
  database.exec(fmt::format("PRAGMA user_version = {}; PRAGMA application_id = {}",
                            current_schema_version(), kApplicationId));
}

}  // namespace dexlab::history
