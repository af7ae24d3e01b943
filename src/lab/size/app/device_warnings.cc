#include "lab/size/app/device_warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace dexlab::size {
namespace {

/// A lone APK is sized as it is, whatever the device.
bool has_choice_of_abi(const Build& build, const std::vector<AppFile>& files) {
  return !build.left_out().empty() || std::ranges::any_of(files, [](const AppFile& file) {
    return (file.archive != nullptr && file.archive->layout.is_bundle()) ||
           (file.manifest && !file.manifest->split.empty());
  });
}

void warn_of_abis(const Build& build, const std::vector<AppFile>& files,
                  std::vector<std::string>& warnings) {
  if (!has_choice_of_abi(build, files)) return;
  const Device& device = build.device();
  std::map<size_t, std::set<std::string_view>> modules;
  for (const AppFile& file : files) {
    if (!file.abi().empty()) modules[file.module].insert(file.abi());
  }
  const auto fits = [&](std::string_view abi) { return std::ranges::count(device.abis, abi) > 0; };
  for (const auto& [module, abis] : modules) {
    if (std::ranges::any_of(abis, fits)) continue;
    warnings.push_back(fmt::format(
        "no ABI fits the device ({}), so {} counts with native code for another: it has {}",
        device.abis.at(0), build.modules()[module].name, fmt::join(abis, ", ")));
  }
}

void warn_of_whole_apks(const std::vector<AppFile>& files, std::vector<std::string>& warnings) {
  std::map<std::string_view, std::map<const Archive*, std::string_view>> apps;
  for (const AppFile& file : files) {
    if (!file.manifest || !file.manifest->split.empty() || file.archive->layout.is_aar()) continue;
    apps[file.manifest->package][file.archive] = file.archive->name;
  }
  for (const auto& [package, archives] : apps) {
    if (archives.size() < 2) continue;
    std::vector<std::string_view> names;
    for (const auto& [archive, name] : archives) names.push_back(name);
    warnings.push_back(fmt::format(
        "{} are each the whole of {}, and are summed although a device installs only one",
        fmt::join(names, " and "), package));
  }
}

}  // namespace

std::vector<std::string> device_warnings(const Build& build, const std::vector<AppFile>& files) {
  std::vector<std::string> warnings;
  if (build.device().is_every_device) return warnings;
  warn_of_abis(build, files, warnings);
  warn_of_whole_apks(files, warnings);
  return warnings;
}

}  // namespace dexlab::size
