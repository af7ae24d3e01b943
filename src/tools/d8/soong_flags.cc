#include "tools/d8/soong_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/program/api_levels.h"

namespace dexlab::compiler {
namespace {

constexpr std::string_view kPropertyPrefix = "-JDcom.android.tools.r8.";

/// Soong always sets these. Records and sealed classes stay as they are from the API levels that
/// have them, with or without the first two, and the third asks for an optimisation.
constexpr std::string_view kWithoutEffect[] = {"emitRecordAnnotationsInDex",
                                               "emitPermittedSubclassesAnnotationsInDex",
                                               "enableListIterationRewriting"};

}  // namespace

std::vector<std::string> apply_jvm_flags(std::span<const std::string_view> flags,
                                         Options& options) {
  std::vector<std::string> warnings;
  for (const std::string_view flag : flags) {
    if (!flag.starts_with(kPropertyPrefix)) continue;
    const std::string_view name = flag.substr(0, flag.find('=')).substr(kPropertyPrefix.size());
    if (name == "disableApiModeling") {
      options.uses_api_levels = false;
    } else if (name == "dexContainerExperiment") {
      // Separate files hold the same program, and older devices can load them.
      if (options.mode == OutputMode::kIndexed && options.min_api >= kContainerApi) {
        options.mode = OutputMode::kContainer;
      }
    } else if (std::ranges::count(kWithoutEffect, name) == 0) {
      warnings.push_back(fmt::format("{} has no effect on dexlab-d8", flag));
    }
  }
  return warnings;
}

}  // namespace dexlab::compiler
