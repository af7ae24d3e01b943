// A file of accepted changes, in TOML (docs/regressions.md).
#pragma once

#include <string>
#include <vector>

#include "lab/analysis/gate/allowance.h"

namespace dexlab::workflows {

/// In the repository's root. With a file for each acceptance, two branches never conflict.
inline constexpr std::string_view kAcceptanceFolder = "dexlab-accepted";

struct AcceptanceFile {
  std::string note;
  std::string
      commit;  ///< At which it was written, if known. A rebase or a squash leaves that behind.
  std::vector<analysis::Allowance> allowances;

  /// From the repository's root.
  std::string path() const;
  std::string text() const;
};

/// A mistake is an Error with `name` and the line.
AcceptanceFile parse_acceptance_file(std::string_view text, const std::string& name);

}  // namespace dexlab::workflows
