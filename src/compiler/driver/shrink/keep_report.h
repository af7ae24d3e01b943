// The report of --keep-report-output, which docs/shrinker.md describes.
#pragma once

#include "compiler/driver/compilation.h"
#include "formats/keep_rules/rule.h"

namespace dexlab::compiler {

struct WeighedRule {
  const keep_rules::Rule* rule;
  /// The input that brought it; empty for a file of --pg-conf, or one that such a file includes.
  std::string library;
  bool has_matched = false;
  /// What the DEX files would lose without this one rule.
  uint64_t bytes = 0;
  size_t classes = 0;
  size_t fields = 0;
  size_t methods = 0;
};

/// The rules of the -keep family, most bytes first and otherwise as they were read. It needs
/// Compilation::files.
std::vector<WeighedRule> weigh_rules(Compilation& compilation);

std::string keep_report_json(std::span<const WeighedRule> rules);
std::string keep_report_text(std::span<const WeighedRule> rules);

/// Whether a file that begins so is a report in either form.
bool is_keep_report(std::string_view beginning);

}  // namespace dexlab::compiler
