// A git repository with a stand-in compiler, on which the tests run the real `dexlab`.
#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "testing/paths.h"
#include "testing/process.h"

namespace dexlab::testing {

/// The compiler reports its own times, so that no test depends on the clock: the milliseconds in
/// the files `read` and `codes`, with a repeatable noise of 1%. It copies the folder `out` to its
/// output. The build fails while there is a file `broken`.
class Project : public ::testing::Test {
 protected:
  Project();

  /// Writes one file, commits everything, and returns the hash.
  std::string commit(const std::string& title, const std::string& file = "notes",
                     const std::string& content = "");
  std::string git(std::vector<std::string> arguments) const;

  RunResult dexlab(std::vector<std::string> arguments) const;
  /// The JSON of a command that must end with `status`.
  nlohmann::json json(std::vector<std::string> arguments, int status = 0) const;
  /// Runs a command that must succeed.
  void must(std::vector<std::string> arguments) const;

  TempDir folder;
  std::string first;  ///< The first commit.
};

}  // namespace dexlab::testing
