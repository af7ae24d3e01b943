// Changes, series and commits in the words that detect, check, explain and bisect share.
#pragma once

#include <set>
#include <string>

#include "lab/analysis/explanation.h"
#include "tools/dexlab/terminal.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {

/// "+11.1%", or "from 0".
std::string format_ratio(const analysis::Ratio& ratio);
/// "+9.50% to +12.7%"; nothing if the ratio is exact or has no interval.
std::string format_interval(const analysis::Ratio& ratio);
/// "+4.10 ms", "+1,024 B"
std::string format_difference(double difference, std::string_view unit);
/// The difference of an exact series, if any, and the interval of a noisy one.
std::string format_precision(const analysis::Ratio& ratio, bool exact, std::string_view unit);
/// "the machine's: the control moved +205%"; nothing without evidence.
std::string format_attribution(const analysis::Attribution& attribution);
/// The same for a comparison; without evidence, "unclear" if it is vague, or else nothing.
std::string format_doubt(const analysis::Comparison& comparison);
/// "Write > Write codes"
std::string format_phase(const analysis::MovedPhase& phase);
/// "a1b2c3d4e5 Its title"
std::string format_commit(const history::Commit& commit);
Style style_of(analysis::Direction direction);

/// Names benchmarks with their toolchain and machine, where a report has more than one of those.
class BenchmarkNames {
 public:
  template <typename Item>
  void add(const Item& item) {
    toolchains_.insert(item.toolchain);
    machines_.insert(item.machine);
  }

  template <typename Item>
  std::string of(const Item& item) const {
    return item.benchmark + (toolchains_.size() > 1 ? " (" + item.toolchain + ")" : "") +
           (machines_.size() > 1 ? " on " + item.machine : "");
  }

 private:
  std::set<std::string> toolchains_;
  std::set<std::string> machines_;
};

/// "androidx.core 1.2.0 to 1.9.0". A version that is unknown is empty.
std::string with_versions(const std::string& name, const std::string& before,
                          const std::string& after);

/// For each change of a manifest, "added", "removed" or "changed", and a line such as
/// "versionCode 7 to 8".
std::vector<std::pair<std::string, std::string>> manifest_changes(
    std::vector<std::string> added, const std::vector<std::string>& removed);

}  // namespace dexlab::cli
