#pragma once

#include "lab/bench/suite/suite.h"

namespace dexlab::bench {

/// Gives a suite's paths and commands their meaning: a folder that they start from, and variables.
/// Programs get the variables in their environment, so a value is never parsed as shell text.
class Place {
 public:
  explicit Place(std::filesystem::path folder, Variables variables = {});

  const std::filesystem::path& folder() const { return folder_; }
  Place in(std::filesystem::path folder) const;
  Place with(const std::string& name, std::string value) const;

  /// Replaces ${NAME} and ${NAME:-DEFAULT}; $${ stands for ${. An unset variable is an error.
  std::string expand(std::string_view text) const;
  Words expand(const Words& words) const;
  /// Expanded and absolute. A leading ~/ is the home folder.
  std::filesystem::path path(std::string_view text) const;

  /// With `takes_arguments`, words appended to the process reach a shell line's last command.
  Process process(const CommandLine& command, double timeout_seconds,
                  bool takes_arguments = false) const;

 private:
  std::filesystem::path folder_;
  Variables variables_;
};

}  // namespace dexlab::bench
