// What a shrinker's keep rules cost in two builds.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dexlab {

struct RuleSize {
  /// As one name, under which a history stores it, and the reverse.
  std::string name() const;
  static RuleSize named(std::string_view name, int64_t bytes);

  /// On one line, without comments.
  std::string rule;
  /// The library that brought it, "okio.jar", or else its file and line, "app.pro:12".
  std::string place;
  /// The DEX bytes that it alone keeps.
  int64_t bytes = 0;
};

struct RuleChange {
  int64_t growth() const { return after - before; }
  /// "added", "removed", or "changed" for a rule that both builds have.
  std::string_view status() const;

  bool operator==(const RuleChange&) const = default;

  std::string rule;
  /// In the new build, unless the rule was removed.
  std::string place;
  int64_t before = 0;
  int64_t after = 0;
  bool is_added = false;
  bool is_removed = false;
};

/// The rules whose bytes moved, largest movement first. A rule is known by its text, so it stays
/// the same when it moves to another line, or its library gets another version.
std::vector<RuleChange> compare_rules(std::span<const RuleSize> before,
                                      std::span<const RuleSize> after);

}  // namespace dexlab
