#include "lab/analysis/part_changes.h"

#include <algorithm>
#include <map>
#include <set>

#include "lab/common/renamed_archives.h"

namespace dexlab::analysis {
namespace {

using history::Part;
using Parts = std::span<const Part>;
namespace level = history::part_level;

std::set<std::string> names_at(Parts parts, std::string_view wanted) {
  std::set<std::string> names;
  for (const Part& part : parts) {
    if (part.level == wanted) names.insert(part.name);
  }
  return names;
}

/// With the rows that did not move. Empty if a side lacks a level that covers all its bytes, for
/// then that level was not recorded.
std::map<std::string, SizeChange> match(Parts before, Parts after, std::string_view wanted,
                                        bool covers_all) {
  const auto lacks = [&](Parts side) {
    return std::ranges::count(side, wanted, &Part::level) == 0;
  };
  std::map<std::string, SizeChange> rows;
  if (covers_all && (lacks(before) || lacks(after))) return rows;
  for (const Part& part : before) {
    if (part.level == wanted) rows[part.name].before += part.bytes;
  }
  for (const Part& part : after) {
    if (part.level == wanted) rows[part.name].after += part.bytes;
  }
  return rows;
}

/// The old entries, under the names that their archives have now.
std::vector<Part> renamed_entries(Parts before, Parts after) {
  const auto entries_of = [](Parts parts) {
    EntryBytes entries;
    for (const Part& part : parts) {
      if (part.level == level::kEntry) entries[part.name] += part.bytes;
    }
    return entries;
  };
  const EntryBytes old_entries = entries_of(before);
  const EntryBytes new_entries = entries_of(after);
  const ArchiveRenames renames(old_entries, new_entries);
  std::vector<Part> renamed;
  for (const auto& [name, bytes] : old_entries) {
    renamed.push_back({std::string(level::kEntry),
                       new_entries.contains(name) ? name : renames.new_name(name), bytes});
  }
  return renamed;
}

void add_versions(Parts parts, std::map<std::string, SizeChange>& dependencies,
                  std::string SizeChange::*side) {
  for (const std::string& line : names_at(parts, level::kVersion)) {
    const size_t space = line.rfind(' ');
    const auto found = dependencies.find(line.substr(0, space));
    if (found != dependencies.end()) found->second.*side = line.substr(space + 1);
  }
}

std::vector<RuleSize> rules_in(Parts parts) {
  std::vector<RuleSize> rules;
  for (const Part& part : parts) {
    if (part.level == level::kRule) rules.push_back(RuleSize::named(part.name, part.bytes));
  }
  return rules;
}

std::vector<SizeChange> ranked(const std::map<std::string, SizeChange>& rows) {
  std::vector<SizeChange> changes;
  for (const auto& [name, row] : rows) {
    if (row.growth() == 0 && row.old_version == row.new_version) continue;
    changes.push_back(row);
    changes.back().name = name;
  }
  std::ranges::stable_sort(changes, {}, [](auto& change) { return -std::abs(change.growth()); });
  return changes;
}

}  // namespace

PartChanges compare_parts(Parts before, Parts after) {
  PartChanges changes;
  if (before.empty() || after.empty()) return changes;
  std::map<std::string, SizeChange> dependencies = match(before, after, level::kDependency, true);
  add_versions(before, dependencies, &SizeChange::old_version);
  add_versions(after, dependencies, &SizeChange::new_version);
  changes.dependencies = ranked(dependencies);
  changes.entries = ranked(match(renamed_entries(before, after), after, level::kEntry, true));
  changes.owners = ranked(match(before, after, level::kOwner, true));
  changes.resources = ranked(match(before, after, level::kResource, false));
  changes.configurations = ranked(match(before, after, level::kConfiguration, false));
  changes.elf_sections = ranked(match(before, after, level::kElfSection, false));
  const std::vector<RuleSize> old_rules = rules_in(before);
  const std::vector<RuleSize> new_rules = rules_in(after);
  // A side without rules was measured with a shrinker that does not report on them.
  if (!old_rules.empty() && !new_rules.empty()) changes.rules = compare_rules(old_rules, new_rules);

  const std::set<std::string> old_facts = names_at(before, level::kManifest);
  const std::set<std::string> new_facts = names_at(after, level::kManifest);
  std::ranges::set_difference(new_facts, old_facts, std::back_inserter(changes.manifest_added));
  std::ranges::set_difference(old_facts, new_facts, std::back_inserter(changes.manifest_removed));
  return changes;
}

}  // namespace dexlab::analysis
