#include "size/budget.h"

#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "support/text.h"

namespace dexlab::size {
namespace {

struct Unit {
  const char* name;
  double factor;
};

constexpr auto kUnits = std::to_array<Unit>({{"", 1},
                                             {"%", 1},
                                             {"B", 1},
                                             {"bytes", 1},
                                             {"kB", 1e3},
                                             {"KiB", 1 << 10},
                                             {"MB", 1e6},
                                             {"MiB", 1 << 20}});
constexpr double kLargestAmount = 1e12;

}  // namespace

Budget::Budget(std::string_view text) : text_(text) {
  const size_t equals = text.rfind('=');
  if (equals != std::string_view::npos) scope_ = trim(text.substr(0, equals));
  std::string_view limit = trim(text.substr(equals + 1));
  if (limit.starts_with('+')) limit.remove_prefix(1);

  const auto [rest, error] =
      std::from_chars(limit.begin(), limit.end(), amount_, std::chars_format::fixed);
  const std::string suffix(trim({rest, limit.end()}));
  const auto* unit = std::ranges::find_if(
      kUnits, [&](const Unit& known) { return strcasecmp(known.name, suffix.c_str()) == 0; });
  if (error != std::errc() || unit == kUnits.end()) {
    fail("budget '{}': write a plain number, then B, kB, KiB, MB, MiB or %", text);
  }
  is_percent_ = suffix == "%";
  // "10.000" is ten thousand to some and ten to others.
  if (!is_percent_ && unit->factor == 1 && limit.find('.') != std::string_view::npos) {
    fail("budget '{}': bytes are a whole number, without separators", text);
  }
  amount_ *= unit->factor;
  if (!std::isfinite(amount_) || std::abs(amount_) > (is_percent_ ? 1e6 : kLargestAmount)) {
    fail("budget '{}': the number is out of range", text);
  }
}

int64_t Budget::bytes_in_scope(const Profile& profile) const {
  if (scope_.empty()) return profile.total;
  int64_t bytes = 0;
  for (const ClassProfile& owner : profile.classes) {
    const std::string& name = owner.row.name;
    if (!name.starts_with(scope_)) continue;
    const char next = name[scope_.size()];
    if (next == '\0' || next == '.' || next == '$') bytes += owner.row.bytes();
  }
  return bytes;
}

Verdict Budget::judge(const Profile& before, const Profile& after) const {
  const int64_t old_bytes = bytes_in_scope(before);
  const int64_t new_bytes = bytes_in_scope(after);
  if (old_bytes == 0 && new_bytes == 0) {
    fail("budget '{}': neither build has a package or class named {}", text_, scope_);
  }
  const double allowed = is_percent_ ? amount_ * static_cast<double>(old_bytes) / 100 : amount_;
  // The nudge keeps a product such as 1.001 * 1000 from landing just under its exact value.
  return {text_, scope_, new_bytes - old_bytes, static_cast<int64_t>(std::floor(allowed + 1e-6))};
}

}  // namespace dexlab::size
