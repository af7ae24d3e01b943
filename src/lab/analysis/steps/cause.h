// Whether a step in a noisy series is a commit's doing or the machine's. docs/regressions.md
// describes the rules. All functions are pure.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lab/analysis/statistics.h"

namespace dexlab::analysis {

enum class Cause : uint8_t { kCommit, kMachine, kUnclear };

enum class Evidence : uint8_t {
  kNone,
  kTurns,    ///< The two sides were measured again, in turns.
  kDigests,  ///< The two sides had the same tool and inputs.
  kControl,  ///< The control workload changed at the same place.
};

std::string_view name_of(Cause cause);        ///< commit, machine, unclear
std::string_view name_of(Evidence evidence);  ///< none, turns, digests, control

/// A step is the commit's until there is evidence to the contrary.
struct Attribution {
  Cause cause = Cause::kCommit;
  Evidence evidence = Evidence::kNone;
  std::optional<Ratio> ratio;  ///< Of the turns, or of the control workload.
  size_t rounds = 0;           ///< Of the turns.

  bool blames_commit() const { return cause == Cause::kCommit; }
};

/// A ratio's logarithm, bounded so that a change from or to zero counts as a huge one.
double shift_of(double ratio);

/// What samples taken in turns say of a step by the ratio `claimed`; 1 stands for no step.
Attribution judge_turns(Samples before, Samples after, double claimed);

/// Whether more rounds are unlikely to change that.
bool are_turns_settled(Samples before, Samples after, double claimed);

/// What the control workload says of a step that multiplied a time by `slowdown`. `wall` is the
/// control's change in wall time, and `alike` that in the series' own kind of time.
Attribution judge_control(double slowdown, const Ratio& wall, const Ratio& alike);

}  // namespace dexlab::analysis
