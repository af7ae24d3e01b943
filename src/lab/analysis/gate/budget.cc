#include "lab/analysis/gate/budget.h"

#include <cmath>

#include "lab/analysis/metrics.h"
#include "lab/common/amount.h"
#include "lab/history/metrics.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::analysis {

bool Budget::fits(const history::Series& series) const {
  return fits_rule(pattern, series) && (unit.empty() || unit == "%" || unit == series.unit);
}

bool Budget::allows(const Ratio& ratio) const {
  const double change = unit == "%" ? ratio.percent() : ratio.after - ratio.before;
  return std::abs(change) <= amount * (1 + 1e-9);
}

Budget parse_budget(std::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string_view::npos || equals == 0) {
    fail("'{}' is not [BENCHMARK/]METRIC=AMOUNT, with an amount such as 2.5%, 4KiB or 20ms", text);
  }
  const Amount amount = parse_amount(text);
  if (amount.value < 0) fail("'{}': the amount cannot be negative", text);
  return {std::string(text), std::string(trim(text.substr(0, equals))), amount.value,
          std::string(amount.unit)};
}

void Budget::require_clear_for(const history::Series& series) const {
  if (!unit.empty() || amount == 0) return;
  if (series.unit == history::unit::kNanoseconds) {
    fail("'{}': {} is a time, so the amount needs a unit: ns, us, ms or s", text, series.metric);
  }
  if (series.unit == history::unit::kBytes || series.unit == history::unit::kCodeUnits ||
      series.unit == history::unit::kCount) {
    require_whole_amount(text);
  }
}

Budget parse_limit(std::string_view text) {
  Budget limit = parse_budget(text);
  if (limit.unit == "%")
    fail("'{}': a limit is a value, such as 2MiB; a budget can be a percentage", text);
  return limit;
}

}  // namespace dexlab::analysis
