#pragma once

#include "lab/common/rule_changes.h"

namespace dexlab::size {

/// Reads the JSON of dexlab-r8's --keep-report-output. Throws an Error for any other file.
std::vector<RuleSize> read_keep_report(const std::string& path);

}  // namespace dexlab::size
