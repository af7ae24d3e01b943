#include "lab/size/app/owners.h"

#include <algorithm>
#include <map>
#include <set>

#include "lab/common/spelling.h"
#include "lab/size/app/parts.h"
#include "support/error.h"
#include "support/text.h"

namespace dexlab::size {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kSeparators = " \t,;=";

/// Takes a word, or text in quotes, and the separators after it off `line`.
std::string take_field(std::string_view& line, std::string_view ends, const std::string& place) {
  std::string_view field = line.substr(0, line.find_first_of(ends));
  size_t length = field.size();
  if (line.starts_with('"')) {
    length = line.find('"', 1);
    if (length == kNone) fail("{}: a quote is not closed", place);
    field = line.substr(1, length++ - 1);
  }
  line.remove_prefix(std::min(line.find_first_not_of(kSeparators, length), line.size()));
  return std::string(trim(field));
}

}  // namespace

Owners::Owners(std::string_view text, std::string_view origin) {
  const std::map<std::string, Kind> kinds{{"class", Kind::kClass},
                                          {"package", Kind::kClass},
                                          {"entry", Kind::kEntry},
                                          {"resource", Kind::kResource},
                                          {"dependency", Kind::kDependency}};
  size_t number = 0;
  for (std::string_view line : split_lines(text)) {
    Rule rule{.place = fmt::format("{}, line {}", origin, ++number)};
    line = trim(line);
    if (line.find_first_not_of(kSeparators) == kNone || line.starts_with('#')) continue;
    rule.pattern = take_field(line, kSeparators, rule.place);
    rule.owner = take_field(line, "#,;\t", rule.place);
    if (rule.owner.empty()) {
      fail("{}: write a pattern and then its owner, as in 'com.example.pay Payments'", rule.place);
    }
    if (!line.empty() && !line.starts_with('#')) {
      fail("{}: bytes can have only one owner; put a name with a comma in quotes", rule.place);
    }
    if (const size_t colon = rule.pattern.find(':'); colon != kNone) {
      const std::string kind = lower_case(rule.pattern.substr(0, colon));
      if (!kinds.contains(kind)) {
        fail("{}: '{}' is no kind of pattern; {}", rule.place, kind,
             suggest(kind, {"class", "package", "entry", "resource", "dependency"}));
      }
      rule.kind = kinds.at(kind);
      rule.pattern.erase(0, colon + 1);
    }
    if (rule.pattern.starts_with('/')) rule.pattern.erase(0, 1);
    if (rule.pattern.empty()) fail("{}: the pattern is empty", rule.place);
    rules_.push_back(std::move(rule));
  }
  if (rules_.empty()) fail("{}: names no owner", origin);
}

bool Owners::Rule::fits(const Belongings& belongings) const {
  const auto has = [&](const std::string* name, std::string_view separators) {
    return name != nullptr && covers(pattern, *name, separators);
  };
  if (kind == Kind::kResource) return has(belongings.resource, "/");
  if (kind == Kind::kDependency) {
    return has(belongings.dependency, separators_of(AppLevel::kDependency));
  }
  return (kind != Kind::kEntry && has(belongings.class_name, ".$")) ||
         (kind != Kind::kClass && (has(belongings.entry, "/!") || has(belongings.path, "/")));
}

std::string_view Owners::owner_of(const Belongings& belongings) {
  const Rule* last = nullptr;
  for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule) {
    // A rule that a later one overrides is still no mistake, so it is tried until it has fitted.
    if ((last != nullptr && rule->is_used) || !rule->fits(belongings)) continue;
    rule->is_used = true;
    if (last == nullptr) last = &*rule;
  }
  return last != nullptr ? last->owner : kNoOwner;
}

std::vector<std::string> Owners::names() const {
  std::set<std::string> names;
  for (const Rule& rule : rules_) names.insert(rule.owner);
  return {names.begin(), names.end()};
}

std::vector<std::string> Owners::unused_rules() const {
  std::vector<std::string> warnings;
  for (const Rule& rule : rules_) {
    if (rule.is_used) continue;
    warnings.push_back(fmt::format("{}: nothing fits '{}'", rule.place, rule.pattern));
  }
  return warnings;
}

}  // namespace dexlab::size
