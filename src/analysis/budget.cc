#include "analysis/budget.h"

#include <array>
#include <charconv>
#include <cmath>

#include "analysis/metrics.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::analysis {
namespace {

struct Suffix {
  std::string_view text;
  std::string_view unit;
  double factor;
};

constexpr auto kSuffixes = std::to_array<Suffix>({
    {"", "", 1},
    {"%", "%", 1},
    {"B", "bytes", 1},
    {"kB", "bytes", 1e3},
    {"MB", "bytes", 1e6},
    {"GB", "bytes", 1e9},
    {"KiB", "bytes", 0x1p10},
    {"MiB", "bytes", 0x1p20},
    {"GiB", "bytes", 0x1p30},
    {"ns", "ns", 1},
    {"us", "ns", 1e3},
    {"ms", "ns", 1e6},
    {"s", "ns", 1e9},
});

}  // namespace

bool Budget::fits(const history::Series& series) const {
  const bool named = matches(pattern, series.metric) ||
                     matches(pattern, series.benchmark + "/" + series.metric) ||
                     matches(pattern, series.parent + "/" + series.metric);
  return named && (unit.empty() || unit == "%" || unit == series.unit);
}

bool Budget::allows(const Ratio& ratio) const {
  const double change = unit == "%" ? ratio.percent() : ratio.after - ratio.before;
  return std::abs(change) <= amount * (1 + 1e-9);
}

Budget parse_budget(std::string_view text) {
  const size_t equals = text.rfind('=');
  if (equals != std::string_view::npos && equals > 0) {
    std::string_view amount = trim(text.substr(equals + 1));
    if (amount.starts_with('+')) amount.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(amount.begin(), amount.end(), value);
    const bool valid = error == std::errc() && std::isfinite(value) && value >= 0;
    for (const Suffix& suffix : kSuffixes) {
      if (valid && suffix.text == trim({end, amount.end()})) {
        return {std::string(text), std::string(trim(text.substr(0, equals))), value * suffix.factor,
                std::string(suffix.unit)};
      }
    }
  }
  fail("'{}' is not [BENCHMARK/]METRIC=AMOUNT, with an amount such as 2.5%, 4KiB or 20ms", text);
}

Budget parse_limit(std::string_view text) {
  Budget limit = parse_budget(text);
  if (limit.unit == "%")
    fail("'{}': a limit is a value, such as 2MiB; a budget can be a percentage", text);
  return limit;
}

}  // namespace dexlab::analysis
