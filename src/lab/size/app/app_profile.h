// Where the bytes of a whole app go: its code, and everything beside it.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "formats/android/manifest.h"
#include "lab/size/app/parts.h"
#include "lab/size/build.h"
#include "lab/size/row.h"

namespace dexlab::size {

struct AppOptions {
  /// Beyond kContent, kFolder, kEntry and kAbi, which cost nothing more.
  std::set<AppLevel> levels;
  /// The jars and AARs that went into the build.
  std::vector<std::string> jars;
  std::string owners_path;

  bool needs_classes() const { return std::ranges::any_of(levels, is_by_class); }
};

struct ModuleManifest {
  std::string module;
  android::Manifest manifest;
};

struct AppProfile {
  Sizes total;
  /// Each is sorted by name. Those of resources sum to the content kResources, those of native code
  /// to kNativeLibraries, and the others to `total`.
  std::array<std::vector<Part>, kAppLevelNames.size()> levels;
  /// The files other than code, each joined with all that share its top folder.
  std::vector<Part> overview;
  /// Of the dependencies that have one.
  std::map<std::string, std::string> versions;
  /// That of the base comes first.
  std::vector<ModuleManifest> manifests;
  /// The device, if anything was left out for it.
  std::string device;
  std::vector<LeftOutApk> left_out;
  /// Of a bundle: the stored bytes that have no part in the device's download.
  std::optional<int64_t> undelivered;
  /// Of totals that may mislead, and then of files that could be sized, but not read.
  std::vector<std::string> warnings;
  std::vector<std::string> unused_owner_rules;

  const std::vector<Part>& operator[](AppLevel level) const {
    return levels[static_cast<size_t>(level)];
  }
  Sizes content(Content kind) const;
  /// Empty if unknown.
  std::string version_of(const std::string& dependency) const;
};

/// `classes` are the rows of the code, overhead included, if the options need them.
AppProfile read_app_profile(const Build& build, std::span<const Row> classes,
                            const AppOptions& options);

/// What the manifests say, as sorted lines such as "permission android.permission.CAMERA".
std::vector<std::string> manifest_facts(const AppProfile& app);

}  // namespace dexlab::size
