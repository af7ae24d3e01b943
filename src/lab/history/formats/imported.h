// What a reader makes of another tool's file, before any of it is stored.
#pragma once

#include <set>
#include <unordered_map>

#include "lab/history/model.h"
#include "lab/history/units.h"

namespace dexlab::history {

struct ImportedRun {
  /// Its commit is empty, and its time 0, if the file does not say.
  Run run = {.toolchain = "imported", .machine = "unknown"};
  std::vector<Result> results;
  /// The benchmarks and metrics of which the file says which way is better.
  std::set<std::pair<std::string, std::string>> stated_directions;

  /// Finds or adds it.
  Result& result(const std::string& benchmark);
  /// Converts the value and adds it to that metric's samples. One that is not finite is a gap.
  void add(const std::string& benchmark, std::string_view metric, const Unit& unit, double value,
           bool is_warmup = false);

 private:
  std::unordered_map<std::string, size_t> index_of_;
};

struct Imported {
  std::string format;           ///< "hyperfine's JSON"
  std::vector<Commit> commits;  ///< Oldest first, as far as that is known.
  std::vector<ImportedRun> runs;
  std::vector<std::string> notes;
  /// A unit, such as "points", of which neither the file nor dexlab knows which way is better.
  std::string unit_without_direction;
  bool follows_dates =
      false;                 ///< The commits' dates, and not their order here, say which is older.
  bool lacks_order = false;  ///< Some commits are known only from the names of folders.

  /// Adds a commit that the file lists after those before it, unless it was added already. The
  /// newest one on the main line is guessed to be its parent.
  void append_commit(Commit commit, Line line = Line::kMain);
  /// Says, once, that several benchmarks have this name and were numbered.
  void note_namesake(const std::string& benchmark);
  /// The next commit does not follow from the last.
  void start_new_list() { tip_.clear(); }

 private:
  std::unordered_map<std::string, size_t> index_of_;
  std::string tip_;
  std::set<std::string> namesakes_;
};

}  // namespace dexlab::history
