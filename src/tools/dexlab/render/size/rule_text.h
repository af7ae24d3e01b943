// Changes in what keep rules cost, in the words that diff, explain and check share.
#pragma once

#include "lab/common/rule_changes.h"
#include "tools/dexlab/render/size/grid.h"

namespace dexlab::cli {

/// "a new rule in okio.jar"
std::string name_rule(const RuleChange& change);

/// The first `top` changes. The summary is of the largest, as in "a new rule in okio.jar keeps
/// 312 KiB". Only with `names_place` does it hold text from the input.
TitledGrid rules_grid(std::span<const RuleChange> changes, size_t top, bool names_place = true);

}  // namespace dexlab::cli
