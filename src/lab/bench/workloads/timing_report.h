// Timing trees: read from R8's text, and gathered over iterations.
#pragma once

#include <optional>
#include <string_view>

#include "lab/history/model.h"

namespace dexlab::bench {

/// Deeper trees are refused.
inline constexpr size_t kDeepestPhase = 200;

/// The tree under "Recorded timings:" in a program's output, with one sample in each phase. Lines
/// that are not part of a report are skipped. The phases of several reports are added up.
std::optional<history::Phase> parse_timing_report(std::string_view output);

/// Adds `tree`, which has one sample in each phase, to sample `iteration` of `total`. Phases are
/// matched by title, except a loop's slowest task, which keeps the title that it had first.
void add_timing(history::Phase& total, const history::Phase& tree, size_t iteration);

/// Gives every phase `count` samples, with zeros where it did not run.
void pad_timing(history::Phase& total, size_t count);

}  // namespace dexlab::bench
