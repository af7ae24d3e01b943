#include "lab/common/amount.h"

#include <strings.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "support/error.h"
#include "support/text.h"

namespace dexlab {

namespace {

struct Suffix {
  const char* text;
  std::string_view unit;
  double factor;
};

constexpr auto kSuffixes = std::to_array<Suffix>({
    {"", "", 1},
    {"%", "%", 1},
    {"B", "bytes", 1},
    {"bytes", "bytes", 1},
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

std::string_view amount_in(std::string_view budget) {
  return trim(budget.substr(budget.rfind('=') + 1));
}

}  // namespace

Amount parse_amount(std::string_view budget) {
  std::string_view text = amount_in(budget);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [rest, error] =
      std::from_chars(text.begin(), text.end(), value, std::chars_format::fixed);
  const std::string written(trim({rest, text.end()}));
  const auto* suffix = std::ranges::find_if(
      kSuffixes, [&](const Suffix& known) { return strcasecmp(known.text, written.c_str()) == 0; });
  if (error != std::errc() || suffix == kSuffixes.end() || !std::isfinite(value * suffix->factor)) {
    fail("'{}': write a plain number and its unit, such as 2.5%, 4KiB or 20ms", budget);
  }
  if (suffix->unit == "bytes" && suffix->factor == 1) require_whole_amount(budget);
  return {value * suffix->factor, suffix->unit};
}

void require_whole_amount(std::string_view budget) {
  if (amount_in(budget).find('.') == std::string_view::npos) return;
  fail("'{}': bytes and counts are whole numbers, without separators", budget);
}

}  // namespace dexlab
