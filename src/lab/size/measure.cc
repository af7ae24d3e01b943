#include "lab/size/measure.h"

#include <algorithm>

#include "lab/size/app/part_rows.h"
#include "lab/size/breakdown.h"

namespace dexlab::size {
namespace {

/// Leaves out the reports and metadata that a build writes beside its app.
AppProfile installed_app(std::span<const std::string> paths) {
  std::vector<std::string> apps;
  std::ranges::copy_if(paths, std::back_inserter(apps), [](const std::string& path) {
    return std::ranges::any_of(
        std::array{".apk", ".apks", ".aab", ".aar"},
        [&](const char* extension) { return has_extension(path, extension); });
  });
  ProfileOptions options{.detail = Detail::kFiles, .expect = Build::Expect::kAnything};
  // Only this way do the classes of an AAR count as its code.
  if (apps.size() == 1 && has_extension(apps[0], ".aar")) options.expect = Build::Expect::kApp;
  options.app.emplace();
  return read_profile(apps.empty() ? paths : std::span<const std::string>(apps), options)
      .app.value();
}

}  // namespace

OutputSizes measure_outputs(std::span<const std::string> paths, const OutputOptions& options) {
  AppOptions app{
      {kRecordedLevels.begin(), kRecordedLevels.end()}, options.jars, options.owners_path};
  if (options.owners_path.empty()) app.levels.erase(AppLevel::kOwner);
  const ProfileOptions reading{.detail = Detail::kClasses,
                               .mapping_path = options.mapping_path,
                               .expect = Build::Expect::kAnything,
                               .device = {.is_every_device = true},
                               .names = options.names,
                               .app = app};
  Profile profile = read_profile(paths, reading);
  OutputSizes sizes{.app = std::move(profile.app.value())};
  sizes.warnings = sizes.app.unused_owner_rules;
  if (profile.has_wrong_names) {
    for (const AppLevel level : {AppLevel::kDependency, AppLevel::kOwner}) {
      sizes.app.levels[static_cast<size_t>(level)].clear();
    }
  }
  if (!sizes.app.manifests.empty()) {
    sizes.warnings.insert(sizes.warnings.end(), sizes.app.warnings.begin(),
                          sizes.app.warnings.end());
    sizes.installed = installed_app(paths);
    for (const std::string& warning : sizes.installed->warnings) {
      if (std::ranges::count(sizes.warnings, warning) == 0) sizes.warnings.push_back(warning);
    }
  }
  if (profile.total == 0) return sizes;
  sizes.dex_bytes = profile.total;
  sizes.segments = profile.segments;
  sizes.instruction_units = profile.instruction_units;
  sizes.composable_units = profile.composable_units;
  if (!profile.has_wrong_names) sizes.classes = breakdown(profile, Level::kClass);
  sizes.warnings.insert(sizes.warnings.end(), profile.warnings.begin(), profile.warnings.end());
  return sizes;
}

}  // namespace dexlab::size
