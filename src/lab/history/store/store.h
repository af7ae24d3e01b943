// The history: one SQLite file, laid out in schema.cc.
//
// Any number of processes may read and write one file at once. A Store belongs to one thread at a
// time; opening another is cheap. Every call that writes is atomic.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>

#include "lab/history/model.h"

namespace SQLite {
class Database;
}

namespace dexlab::history {

/// Which points of a series to read.
struct Window {
  int64_t first_position = 0;
  int64_t last_position = INT64_MAX;
  size_t latest_commits = SIZE_MAX;  ///< Only so many measured commits, from the end.
  bool baselines_only = false;       ///< No branch, try or dirty runs.
};

class Store {
 public:
  /// Creates the file and its folder if need be, and migrates an older schema.
  static Store open(const std::filesystem::path& path);
  /// The same, but a missing file is an error that says how to get one.
  static Store open_existing(const std::filesystem::path& path);
  /// Never changes the file. A missing file is an error.
  static Store open_read_only(const std::filesystem::path& path);

  Store(Store&& other) noexcept;
  Store& operator=(Store&& other) noexcept;
  ~Store();

  /// Makes all the writes of `work` one atomic step, which is also far faster. May be nested.
  void transaction(const std::function<void()>& work);

  /// In any order; parents may come later or never. A known commit gains what it lacked.
  void add_commits(std::span<const Commit> commits);
  /// Returns its id, or that of the run which already has its uid. Adds the commit if unknown.
  int64_t add_run(const Run& run);
  /// For a run whose checkout changed after it began.
  void mark_dirty(int64_t run_id, std::string_view patch);
  /// Returns false, and changes nothing, if the run already has that benchmark. Samples that are
  /// not finite are gaps, and are left out.
  bool add_result(int64_t run_id, const Result& result);
  /// Replaces the note of an earlier acceptance of the same change.
  void accept(const Acceptance& acceptance);
  /// Replaces one of the same commits, unless that is newer. The series is found by its names; if
  /// the history lacks it, nothing is added.
  void add_confirmation(const Series& series, const Confirmation& confirmation);
  /// Rewrites the file, so that what was deleted leaves neither a trace nor a gap. Must not be
  /// called within a transaction.
  void compact();

  bool has_commits() const;
  bool has_commit(std::string_view hash) const;
  /// By its hash, its version, or four or more digits of its hash. Throws if that is ambiguous.
  std::optional<Commit> find_commit(std::string_view name) const;
  /// The commits in a range of positions, ends included, ancestors first, measured or not.
  std::vector<Commit> commits(int64_t first_position = 0, int64_t last_position = INT64_MAX) const;
  /// Calls `visit` on the stored ancestors of a commit, from the highest position down, until it
  /// returns false. The commit itself is not visited.
  void visit_ancestors(std::string_view hash,
                       const std::function<bool(const Commit&)>& visit) const;

  Run run(int64_t id) const;
  /// Every run, in the order of the commits and then of arrival.
  std::vector<Run> runs() const;
  std::vector<Run> runs_at(std::string_view hash) const;

  /// A run's results, without `timing`, `classes` and `parts`, which are large.
  std::vector<Result> results(int64_t run_id) const;
  std::optional<Phase> timing(int64_t result_id) const;
  std::vector<ClassSize> classes(int64_t result_id) const;
  /// Sorted by level and name.
  std::vector<Part> parts(int64_t result_id) const;
  Conditions conditions(int64_t result_id) const;
  /// A result's `message`.
  std::string message(int64_t result_id) const;

  /// Sorted by benchmark, toolchain and machine.
  std::vector<Series> series() const;
  /// Ancestors first. Costs time in proportion to the window, whatever the history's size.
  std::vector<Point> points(int64_t series_id, const Window& window = {}) const;
  std::vector<Confirmation> confirmations(int64_t series_id) const;

  std::vector<Acceptance> acceptances() const;

  const std::filesystem::path& path() const { return path_; }
  /// For the other query files of this folder.
  SQLite::Database& database() const { return *database_; }

 private:
  Store(std::filesystem::path path, bool writable);
  void upgrade();

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> database_;
  bool in_transaction_ = false;
};

}  // namespace dexlab::history
