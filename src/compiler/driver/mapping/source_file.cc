#include "compiler/driver/mapping/source_file.h"

#include "formats/keep_rules/configuration.h"

namespace dexlab::compiler {
namespace {

constexpr const char* kPlaceholder = "SourceFile";

bool renames(const Compilation& compilation) {
  const Options& options = compilation.options;
  return compilation.rules->obfuscates && options.shrink->renames && !options.debug;
}

}  // namespace

bool needs_mapping(const Compilation& compilation) {
  const std::optional<std::string>& given = compilation.options.shrink->source_file_template;
  return compilation.options.writes_mapping() || compilation.rules->print_mapping ||
         (given && given->find('%') != std::string::npos);
}

bool may_renumber_lines(const Compilation& compilation) {
  return renames(compilation) || (compilation.rules->optimizes && !compilation.options.debug);
}

bool SourceFileName::is_dispensable() const {
  return !is_template && (text.empty() || text == kPlaceholder || text == "PG");
}

std::optional<SourceFileName> source_file_name(const Compilation& compilation, bool has_mapping) {
  const keep_rules::Configuration& rules = *compilation.rules;
  if (const auto& text = compilation.options.shrink->source_file_template) return {{*text, true}};
  const bool is_kept = rules.keeps_attribute("SourceFile");
  if (is_kept && rules.source_file_name && (renames(compilation) || !rules.is_compatibility_mode)) {
    return {{*rules.source_file_name}};
  }
  if (may_renumber_lines(compilation) && !(is_kept && rules.is_compatibility_mode)) {
    // Crash reporters find the mapping of a trace by this prefix.
    return has_mapping ? SourceFileName{"r8-map-id-%MAP_ID", true} : SourceFileName{kPlaceholder};
  }
  if (is_kept) return std::nullopt;
  return {{kPlaceholder}};
}

}  // namespace dexlab::compiler
