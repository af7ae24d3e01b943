// What AndroidManifest.xml says of an app.
#pragma once

#include <string>
#include <vector>

#include "support/bytes.h"

namespace dexlab::android {

struct Component {
  /// "activity", "activity-alias", "service", "receiver" or "provider".
  std::string kind;
  /// With its package.
  std::string name;
  /// As stated, or else whether it has an intent filter.
  bool is_exported = false;
};

/// What is not stated is empty.
struct Manifest {
  std::string package;
  /// Of a split APK or a bundle's module, such as "camera" or "config.xxhdpi".
  std::string split;
  std::string version_code;
  std::string version_name;
  /// The string resource that holds the version's name, or 0.
  uint32_t version_name_id = 0;
  std::string min_sdk;
  std::string target_sdk;
  bool is_debuggable = false;
  /// Those that it asks for.
  std::vector<std::string> permissions;
  std::vector<std::string> features;
  std::vector<Component> components;
};

/// Of an APK, a bundle or an AAR. Throws an Error if it is damaged.
Manifest read_manifest(Bytes bytes, std::string_view origin);

}  // namespace dexlab::android
