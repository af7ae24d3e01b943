#include "lab/size/budget.h"

#include <cmath>

#include "lab/common/amount.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

constexpr double kLargestAmount = 1e12;

}  // namespace

Budget::Budget(std::string_view text) : text_(text) {
  const size_t equals = text.rfind('=');
  if (equals != std::string_view::npos) scope_ = trim(text.substr(0, equals));
  const Amount amount = parse_amount(text);
  if (amount.unit == "ns") fail("budget '{}': write a size or a percentage, not a time", text);
  if (amount.unit.empty()) require_whole_amount(text);
  amount_ = amount.value;
  is_percent_ = amount.unit == "%";
  if (std::abs(amount_) > (is_percent_ ? 1e6 : kLargestAmount)) {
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
  for (const Profile* side : {&before, &after}) {
    if (!scope_.empty() && side->has_wrong_names) {
      fail("budget '{}': cannot be judged without the build's whole mapping, which {} is not",
           text_, side->mapping);
    }
  }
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
