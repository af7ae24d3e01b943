// Other tools' results, and other histories, into a history.
#pragma once

#include "lab/history/store/store.h"

namespace dexlab::history {

struct ImportOptions {
  /// Each of these replaces what the file says, if it is set.
  std::string toolchain;
  std::string machine;
  std::optional<Line> line;
  std::string branch;
  std::optional<Better> better;

  /// For a file that names no commit: the run whose commit, line and dirtiness its results get. If
  /// the commit is empty, they get a stand-in named after the content.
  std::function<Run()> default_run;
  /// What git knows about a hash, whole or abbreviated. May be empty.
  std::function<std::optional<Commit>(const std::string&)> describe_commit;
};

struct ImportSummary {
  std::string format;
  size_t commits = 0;  ///< That have results in the file.
  size_t new_results = 0;
  size_t new_samples = 0;
  size_t known_results = 0;
  std::vector<std::string> notes;  ///< What was left out or assumed.
  std::optional<Run> default_run;  ///< What its results were given, if they name no commit.
};

/// Reads a file, or a folder of R8's, by its content, all or nothing. A result is known, and not
/// added again, if the history has one with the same commit, names, samples and (where the file has
/// one) date.
ImportSummary import_results(Store& store, const std::filesystem::path& path,
                             const ImportOptions& options);

}  // namespace dexlab::history
