// Opening a history, transactions and acceptances.
#include "lab/history/store/store.h"

#include <sqlite3.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "lab/history/store/local_folder.h"
#include "lab/history/store/schema.h"
#include "lab/history/store/sql.h"
#include "support/error.h"

namespace dexlab::history {

namespace fs = std::filesystem;

namespace {

/// Long enough to wait for another process's import of a large history.
constexpr std::chrono::milliseconds kLockPatience = std::chrono::minutes(10);

/// SQLite does not wait for the lock that this switch needs, so processes that create one file at
/// the same moment have to try again.
void switch_to_write_ahead_log(SQLite::Database& database) {
  constexpr std::chrono::milliseconds kPause(5);
  for (auto waited = kPause;; waited += kPause) {
    const int status = database.tryExec("PRAGMA journal_mode = WAL");
    if (status != SQLITE_BUSY || waited > kLockPatience) {
      database.check(status);
      return;
    }
    std::this_thread::sleep_for(kPause);
  }
}

bool can_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

/// SQLite would say only "unable to open", or nothing until the first result is ready to be stored.
void require_writable(const fs::path& path) {
  if (!can_write(fs::absolute(path).parent_path()))
    fail_with_errno(path.string(), "write its folder");
  if (fs::exists(path) && !can_write(path)) fail_with_errno(path.string(), "write");
}

/// Even a reader makes the write-ahead log's files. Where it cannot, and no writer has, it must
/// tell SQLite that the file does not change.
std::string uri_of(const fs::path& path) {
  const fs::path absolute = fs::absolute(path);
  std::string uri = "file://";
  for (const char c : absolute.native()) {
    const bool is_special = c == '%' || c == '?' || c == '#';
    uri += is_special ? fmt::format("%{:X}", int{c}) : std::string(1, c);
  }
  const bool is_frozen =
      !can_write(absolute.parent_path()) && !fs::exists(absolute.native() + "-wal");
  return is_frozen ? uri + "?immutable=1" : uri;
}

/// "disk I/O error" alone hides a full disk or a quota.
std::string cause_of(const SQLite::Exception& error, const SQLite::Database* database) {
  const bool has_errno = database != nullptr && error.getErrorCode() == SQLITE_IOERR;
  const int number = has_errno ? sqlite3_system_errno(database->getHandle()) : 0;
  return number == 0 ? error.what() : std::generic_category().message(number);
}

/// Version 1 held each failure's output and each run's host name. Migrating drops the latter.
void move_private_text(SQLite::Database& database, const LocalFolder& local) {
  for (Query failures(database,
                      "SELECT uid, benchmark, message FROM results JOIN runs ON runs.id = run_id "
                      "WHERE message != ''");
       failures.next();) {
    local.write_message(failures.text(0), failures.text(1), failures.text(2));
  }
  database.exec("UPDATE results SET message = '' WHERE message != ''");

  std::string lines;
  for (Query hosts(database,
                   "SELECT uid, machine_details FROM runs "
                   "WHERE source LIKE 'dexlab %' AND instr(machine_details, ', host ') > 0");
       hosts.next();) {
    lines += fmt::format("{}\t{}\n", hosts.text(0), hosts.text(1));
  }
  if (!lines.empty()) local.add_hosts(lines);
}

void require_file(const fs::path& path) {
  if (fs::exists(path)) return;
  fail("{}: there is no history here; make one with 'dexlab run' or 'dexlab import', or pass --db",
       path.string());
}

}  // namespace

Store::Store(fs::path path, bool writable) : path_(std::move(path)) {
  if (fs::is_directory(path_)) fail("{}: is a folder; a history is a file", path_.string());
  if (writable) {
    require_writable(path_);
    const fs::path folder = fs::absolute(path_).lexically_normal().parent_path();
    if (folder.filename() == ".dexlab") keep_out_of_git(folder);
  }
  int version = 0;
  try {
    const int mode = writable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    database_ = std::make_unique<SQLite::Database>(uri_of(path_), mode | SQLITE_OPEN_URI,
                                                   static_cast<int>(kLockPatience.count()));
    version = read_schema_version(*database_);
    if (writable) switch_to_write_ahead_log(*database_);
    database_->exec("PRAGMA foreign_keys = ON");
    if (!writable && version > 0) {
      view_as_current(*database_, version);
      return;
    }
    // An empty file reads as an empty history, and stays empty.
    if (!writable && version == 0)
      database_ = std::make_unique<SQLite::Database>(":memory:", SQLITE_OPEN_READWRITE);
  } catch (const SQLite::Exception& error) {
    fail("{}: cannot open the history: {}", path_.string(), cause_of(error, database_.get()));
  } catch (const Error& error) {
    fail("{}: {}", path_.string(), error.what());
  }
  if (version < current_schema_version()) upgrade();
}

void Store::upgrade() {
  bool held_private_text = false;
  transaction([&] {
    // Another process may have migrated the file since it was opened.
    held_private_text = read_schema_version(*database_) == 1;
    if (held_private_text) {
      database_->exec("PRAGMA secure_delete = ON");
      move_private_text(*database_, LocalFolder(path_));
    }
    migrate(*database_);
  });
  if (held_private_text) compact();
}

void Store::compact() {
  try {
    database_->exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const SQLite::Exception& error) {
    fail("{}: cannot compact the history: {}", path_.string(), cause_of(error, database_.get()));
  }
}

Store Store::open(const fs::path& path) {
  std::error_code error;
  const fs::path folder = path.parent_path();
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) fail("{}: cannot create its folder: {}", path.string(), error.message());
  return {path, true};
}

Store Store::open_existing(const fs::path& path) {
  require_file(path);
  return {path, true};
}

Store Store::open_read_only(const fs::path& path) {
  require_file(path);
  return {path, false};
}

Store::Store(Store&& other) noexcept = default;
Store& Store::operator=(Store&& other) noexcept = default;
Store::~Store() = default;

void Store::transaction(const std::function<void()>& work) {
  if (in_transaction_) {
    work();
    return;
  }
  auto roll_back = [&] {
    in_transaction_ = false;
    database_->tryExec("ROLLBACK");
  };
  try {
    // Taking the write lock first makes writers queue; upgrading a read lock would fail at once.
    database_->exec("BEGIN IMMEDIATE");
    in_transaction_ = true;
    work();
    database_->exec("COMMIT");
    in_transaction_ = false;
  } catch (const SQLite::Exception& error) {
    const std::string cause = cause_of(error, database_.get());
    roll_back();
    fail("{}: cannot write the history: {}", path_.string(), cause);
  } catch (...) {
    roll_back();
    throw;
  }
}

void Store::accept(const Acceptance& acceptance) {
  transaction([&] {
    Query(*database_, "INSERT OR REPLACE INTO acceptances VALUES (?, ?, ?, ?, ?)",
          acceptance.commit, acceptance.benchmark, acceptance.metric, acceptance.note,
          acceptance.time)
        .execute();
  });
}

std::vector<Acceptance> Store::acceptances() const {
  std::vector<Acceptance> all;
  Query query(*database_,
              "SELECT commit_hash, benchmark, metric, note, time FROM acceptances ORDER BY time");
  while (query.next()) {
    all.push_back({query.text(0), query.text(1), query.text(2), query.text(3), query.integer(4)});
  }
  return all;
}

}  // namespace dexlab::history
