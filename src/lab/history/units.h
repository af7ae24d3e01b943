// Other tools' units, brought to the history's, so that 990 ns and 1.1 us lie in one series.
#pragma once

#include "lab/history/model.h"

namespace dexlab::history {

struct Unit {
  std::string name;  ///< The history's: "ns", "bytes", "ops/s", or any other as it was written.
  double multiplier = 1;
  double divisor = 1;
  Better better = Better::kLower;  ///< A rate is better when higher.

  double convert(double value) const;
};

/// Understands times ("ms", "us/op", "seconds"), sizes ("KiB", "Megabytes", "B/op") and rates
/// ("ops/ms", "MB/s"). kB and MB are powers of 1,000, KiB and MiB of 1,024.
Unit parse_unit(std::string_view written);

/// The same, but with no unit written, that of dexlab's own metric of this name, if there is one.
Unit unit_for(std::string_view metric_name, std::string_view written);

/// A name for a metric that has only a unit: wall_time, throughput, size or value.
std::string metric_for(const Unit& unit);

}  // namespace dexlab::history
