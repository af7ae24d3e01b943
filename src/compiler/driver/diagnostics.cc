#include "compiler/driver/diagnostics.h"

#include "support/error.h"

namespace dexlab::compiler {
namespace {

bool matches(std::string_view pattern, std::string_view type) {
  pattern.remove_prefix(pattern.rfind('.') + 1);
  // In D8, a rule for an interface covers the kinds that implement it.
  return pattern.empty() || pattern == type || pattern == "Diagnostic" ||
         (type == Diagnostics::kUnusedRule && pattern == "ProguardKeepRuleDiagnostic") ||
         (type == Diagnostics::kMissingGlobals && pattern == Diagnostics::kOther) ||
         (type == Diagnostics::kIgnoredBackport && pattern == "DesugarDiagnostic") ||
         (type == Diagnostics::kMissingClass &&
          (pattern == "DesugarDiagnostic" || pattern == "InterfaceDesugarDiagnostic"));
}

}  // namespace

void Diagnostics::report(Level level, std::string_view type, std::string_view message) {
  const bool was_error = level == Level::kError;
  for (const DiagnosticMapping& mapping : mappings_) {
    if (mapping.from == level && matches(mapping.type, type)) level = mapping.to;
  }
  if (level == Level::kError) ++(was_error ? errors_ : raised_warnings_);
  if (level != Level::kNone && sink_) sink_(level, message);
}

void Diagnostics::stop_if_failed() const {
  if (errors_ != 0) fail("nothing was written, because of the errors above");
  if (raised_warnings_ != 0)
    fail("--map-diagnostics made errors of the warnings above; nothing was written");
}

}  // namespace dexlab::compiler
