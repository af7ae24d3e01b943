// What changed in an app beyond its classes: files, dependencies, resources and the manifest.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/common/rule_changes.h"
#include "lab/history/model.h"

namespace dexlab::analysis {

struct SizeChange {
  std::string name;
  int64_t before = 0;  ///< 0 for what was added.
  int64_t after = 0;   ///< 0 for what was removed.
  /// Of a dependency, where they are known.
  std::string old_version;
  std::string new_version;

  int64_t growth() const { return after - before; }
  bool operator==(const SizeChange&) const = default;
};

/// Each lists only what moved, largest movement first.
struct PartChanges {
  /// In stored bytes. The others are uncompressed.
  std::vector<SizeChange> entries;
  std::vector<SizeChange> dependencies;
  std::vector<SizeChange> owners;
  std::vector<SizeChange> resources;
  std::vector<SizeChange> configurations;
  std::vector<SizeChange> elf_sections;
  std::vector<RuleChange> rules;
  /// Lines such as "permission android.permission.CAMERA".
  std::vector<std::string> manifest_added;
  std::vector<std::string> manifest_removed;

  bool empty() const { return *this == PartChanges(); }
  bool operator==(const PartChanges&) const = default;
};

/// Empty unless both sides have parts.
PartChanges compare_parts(std::span<const history::Part> before,
                          std::span<const history::Part> after);

}  // namespace dexlab::analysis
