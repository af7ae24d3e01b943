#include "lab/size/budget.h"

#include <algorithm>
#include <cmath>

#include "lab/common/amount.h"
#include "lab/common/spelling.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

constexpr double kLargestAmount = 1e12;

/// An entry also goes by its name within its APK, so that a scope holds over all splits.
bool is_in_scope(const std::string& pattern, const std::string& name, AppLevel level) {
  const size_t bang = name.find('!');
  return covers(pattern, name, separators_of(level)) ||
         (level <= AppLevel::kEntry && bang != std::string::npos &&
          covers(pattern, name.substr(bang + 1), separators_of(level)));
}

}  // namespace

Budget::Budget(std::string_view text) : text_(text) {
  const size_t equals = text.rfind('=');
  if (equals != std::string_view::npos) scope_ = trim(text.substr(0, equals));
  read_scope();
  const Amount amount = parse_amount(text);
  if (amount.unit == "ns") fail("budget '{}': write a size or a percentage, not a time", text);
  if (amount.unit.empty()) require_whole_amount(text);
  amount_ = amount.value;
  is_percent_ = amount.unit == "%";
  if (std::abs(amount_) > (is_percent_ ? 1e6 : kLargestAmount)) {
    fail("budget '{}': the number is out of range", text);
  }
}

void Budget::read_scope() {
  const size_t colon = scope_.find(':');
  pattern_ = scope_.substr(colon + 1);
  if (colon == std::string::npos) return;
  const std::string kind = scope_.substr(0, colon);
  const auto refuse = [&](const std::string& word, std::span<const std::string_view> known,
                          const char* another) {
    std::vector<std::string> choices(known.begin(), known.end());
    if (another != nullptr) choices.emplace_back(another);
    fail("budget '{}': '{}' is unknown; {}", text_, word, suggest(word, choices));
  };
  if (kind == "total") {
    measure_ = measure_named(pattern_);
    if (!measure_ && pattern_ != "dex") refuse(pattern_, kMeasureNames, "dex");
    pattern_.clear();
    return;
  }
  level_ = app_level_named(kind);
  if (!level_) refuse(kind, kAppLevelNames, "total");
  if (level_ != AppLevel::kContent) return;
  const auto* key = std::ranges::find(kContentKeys, pattern_);
  if (key == kContentKeys.end()) refuse(pattern_, kContentKeys, nullptr);
  pattern_ = kContentNames[key - kContentKeys.begin()];
}

std::optional<int64_t> Budget::bytes_in_scope(const Profile& profile,
                                              std::optional<Measure> measure) const {
  if (measure_) return profile.app.value().total[*measure_];
  if (!level_ && pattern_.empty()) return profile.total;
  // It is no slip to keep out a kind of content that the app does not have yet.
  std::optional<int64_t> bytes;
  if (level_ == AppLevel::kContent) bytes = 0;
  if (level_) {
    for (const Part& part : profile.app.value()[*level_]) {
      if (!is_in_scope(pattern_, part.name, *level_)) continue;
      bytes = bytes.value_or(0) + part.sizes[measure.value_or(usual_measure(*level_))];
    }
    return bytes;
  }
  for (const ClassProfile& owner : profile.classes) {
    if (covers(pattern_, owner.row.name, ".$")) bytes = bytes.value_or(0) + owner.row.bytes();
  }
  return bytes;
}

int64_t Budget::allowed_for(int64_t old_bytes) const {
  const double allowed = is_percent_ ? amount_ * static_cast<double>(old_bytes) / 100 : amount_;
  // The nudge keeps a product such as 1.001 * 1000 from landing just under its exact value.
  return static_cast<int64_t>(std::floor(allowed + 1e-6));
}

Verdict Budget::judge(const Profile& before, const Profile& after,
                      std::optional<Measure> measure) const {
  const bool needs_names = level_ ? is_by_class(*level_) : !pattern_.empty();
  for (const Profile* side : {&before, &after}) {
    if (needs_names && side->has_wrong_names) {
      fail("budget '{}': cannot be judged without the build's whole mapping, which {} is not",
           text_, side->mapping);
    }
  }
  const std::optional<int64_t> old_bytes = bytes_in_scope(before, measure);
  const std::optional<int64_t> new_bytes = bytes_in_scope(after, measure);
  const bool has_left_out =
      level_ && (!before.app.value().left_out.empty() || !after.app.value().left_out.empty());
  // Wildcards can keep out what the app does not have yet, but other ABIs are merely not counted.
  const bool may_fit_nothing = level_ && pattern_.find_first_of("*?[") != std::string::npos &&
                               !(has_left_out && level_ == AppLevel::kAbi);
  if (!old_bytes && !new_bytes && !may_fit_nothing) {
    if (has_left_out) {
      fail(
          "budget '{}': the APKs that count for this device have no {} named {}; if it is in one "
          "that was left out, give --device another device or 'all'",
          text_, name_of(*level_), pattern_);
    }
    fail("budget '{}': neither build has {} named {}", text_,
         level_ ? fmt::format("any {}", name_of(*level_)) : "a package or class", pattern_);
  }
  Verdict verdict{text_, scope_, new_bytes.value_or(0) - old_bytes.value_or(0),
                  allowed_for(old_bytes.value_or(0))};
  if (scope_.empty() && before.app && after.app && before.has_archive && after.has_archive) {
    const Measure whole = measure.value_or(Measure::kStored);
    const int64_t old_total = before.app->total[whole];
    // Code is compressed in the app, so the app cannot be asked to shrink by as much.
    verdict.app = {after.app->total[whole] - old_total,
                   std::max<int64_t>(allowed_for(old_total), 0)};
  }
  return verdict;
}

}  // namespace dexlab::size
