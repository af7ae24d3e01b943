// The JSON forms of this layer's results, which the commands print.
// docs/regressions.md lists the fields. A number that is not finite is written as null.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lab/analysis/explanation.h"
#include "lab/analysis/gate/gate.h"
#include "lab/analysis/steps/changes.h"
#include "lab/analysis/steps/toolchain_changes.h"

namespace dexlab::analysis {

using Json = nlohmann::ordered_json;

/// {before, after, ratio, percent, interval: [low, high] or null, p_value}
Json json_of(const Ratio& ratio);
/// {hash, title, author, time, url}
Json json_of(const history::Commit& commit);
/// {series, benchmark, metric, unit, better, toolchain, machine}
Json json_of(const history::Series& series);

Json json_of(const Change& change);
Json json_of(const Comparison& comparison);
Json json_of(const PhaseComparison& phase);
Json json_of(const MovedPhase& phase);
Json json_of(const SizeChange& change);
Json json_of(std::span<const RuleChange> rules);
Json json_of(const Explanation& explanation);
Json json_of(const Finding& finding);
Json json_of(const Failure& failure);
Json json_of(const Conflict& conflict);
Json json_of(const GateReport& report);
Json json_of(std::span<const ToolchainChange> changes);

/// Indented, with a line end. Bytes that are not UTF-8 are replaced.
std::string text_of(const Json& json);

}  // namespace dexlab::analysis
