#include "tools/dexlab/render/size/rule_text.h"

#include "support/error.h"
#include "tools/dexlab/units.h"

namespace dexlab::cli {
namespace {

constexpr Align kRight = Align::kRight;

std::string subject_of(const RuleChange& change, const std::string& place) {
  std::string subject = change.is_added ? "a new rule" : "a rule";
  if (change.is_removed) subject = "a removed rule";
  return place.empty() ? subject : subject + " in " + place;
}

std::string describe(const RuleChange& change, const std::string& place) {
  const std::string subject = subject_of(change, place);
  const std::string bytes = format_bytes(static_cast<double>(std::abs(change.growth())));
  if (change.is_added) return fmt::format("{} keeps {}", subject, bytes);
  if (change.is_removed) return fmt::format("{} kept {}", subject, bytes);
  return fmt::format("{} keeps {} {}", subject, bytes, change.growth() > 0 ? "more" : "less");
}

/// A long list of members is cut after a whole word.
std::string shortened(const std::string& rule) {
  constexpr size_t kLongest = 100;
  return rule.size() <= kLongest ? rule : rule.substr(0, rule.rfind(' ', kLongest)) + " …";
}

}  // namespace

std::string name_rule(const RuleChange& change) { return subject_of(change, change.place); }

TitledGrid rules_grid(std::span<const RuleChange> changes, size_t top, bool names_place) {
  TitledGrid titled{"Keep rules",
                    changes.empty()
                        ? "each keeps as much as before"
                        : describe(changes[0], names_place ? printable(changes[0].place) : "")};
  titled.grid = {
      .columns = {{"Change", kRight}, {"Old", kRight}, {"New", kRight}, {"", kRight}, {"Rule"}},
      .ends_in_names = true};
  const size_t shown = std::min(top, changes.size());
  for (const RuleChange& change : changes.first(shown)) {
    titled.grid.rows.push_back(
        {growth_cell(change.growth()), format_count(change.before), format_count(change.after),
         change.is_added || change.is_removed ? std::string(change.status())
                                              : relative_change(change.before, change.after),
         fmt::format("{}: {}", change.place, shortened(change.rule))});
  }
  if (shown < changes.size()) {
    int64_t rest = 0;
    for (const RuleChange& change : changes.subspan(shown)) rest += change.growth();
    titled.grid.rows.push_back({{format_signed_count(rest), Style::kDim},
                                "",
                                "",
                                "",
                                {fmt::format("({} more)", changes.size() - shown), Style::kDim}});
  }
  return titled;
}

}  // namespace dexlab::cli
