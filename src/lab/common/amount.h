// The amounts of budgets and limits: "2048", "1.5KiB", "20ms", "0.5%".
#pragma once

#include <string_view>

namespace dexlab {

struct Amount {
  double value = 0;
  std::string_view unit;  ///< "bytes", "ns", "%", or empty if none was written.
};

/// Reads what follows the last '=' of `budget`, or all of it. Errors quote the whole.
Amount parse_amount(std::string_view budget);

/// Throws if the amount has a point, for "10.000" is ten thousand to some and ten to others.
void require_whole_amount(std::string_view budget);

}  // namespace dexlab
