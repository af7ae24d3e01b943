// An amount that a user sets for some series: "dex_size=1%", "Guava*/wall_time=20ms".
#pragma once

#include <string>
#include <string_view>

#include "lab/analysis/statistics.h"
#include "lab/history/model.h"

namespace dexlab::analysis {

struct Budget {
  std::string text;     ///< As it was typed.
  std::string pattern;  ///< For "METRIC" or "BENCHMARK/METRIC".
  double amount = 0;
  std::string unit;  ///< "%", one of the history's units, or empty for that of the series.

  bool fits(const history::Series& series) const;
  /// Throws if the amount has no unit, and could be misread in that of the series.
  void require_clear_for(const history::Series& series) const;
  /// Whether the size of a change is within the amount.
  bool allows(const Ratio& ratio) const;
};

Budget parse_budget(std::string_view text);
/// The same, but a percentage is an error.
Budget parse_limit(std::string_view text);

}  // namespace dexlab::analysis
