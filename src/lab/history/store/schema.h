// The tables of a history, and how a file of an older release gets them.
#pragma once

namespace SQLite {
class Database;
}

namespace dexlab::history {

/// The `PRAGMA user_version` that this release writes.
int current_schema_version();

/// The file's version, 0 for a new one. Throws if it is another program's or a newer release's.
int read_schema_version(SQLite::Database& database);

/// Lets this connection read an older file as if it were migrated. A migrated copy would cost
/// the dashboard, which opens the history for each request, a copy of it each time.
void view_as_current(SQLite::Database& database, int version);

/// Brings the file to the current version. The caller holds a write transaction.
void migrate(SQLite::Database& database);

}  // namespace dexlab::history
