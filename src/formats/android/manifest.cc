#include "formats/android/manifest.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/android/xml.h"
#include "support/error.h"

namespace dexlab::android {
namespace {

/// Of an intent filter, in a component, in the application, in the manifest.
constexpr int kDeepest = 3;

constexpr auto kComponentKinds = std::to_array<std::string_view>(
    {"activity", "activity-alias", "service", "receiver", "provider"});

class ManifestReader {
 public:
  void add(const XmlElement& element) {
    if (element.depth == 0 && element.name == "manifest") add_root(element);
    if (element.depth == 1) add_top_level(element);
    if (element.depth == 2) add_component(element);
    if (element.depth == kDeepest && element.name == "intent-filter" && filter_exports_) {
      manifest_.components.back().is_exported = true;
    }
  }

  Manifest finish(std::string_view origin) {
    if (!has_root_) fail("{}: not a manifest", origin);
    return std::move(manifest_);
  }

 private:
  void add_root(const XmlElement& element) {
    constexpr std::string_view kReference = "@0x";
    has_root_ = true;
    manifest_.package = element.attribute("package");
    manifest_.split = element.attribute("split");
    manifest_.version_code = element.attribute("versionCode");
    manifest_.version_name = element.attribute("versionName");
    if (const std::string_view name = manifest_.version_name; name.starts_with(kReference)) {
      std::from_chars(name.begin() + kReference.size(), name.end(), manifest_.version_name_id, 16);
    }
  }

  void add_top_level(const XmlElement& element) {
    in_application_ = element.name == "application";
    filter_exports_ = false;
    if (in_application_) manifest_.is_debuggable = element.attribute("debuggable") == "true";
    if (element.name == "uses-sdk") {
      manifest_.min_sdk = element.attribute("minSdkVersion");
      manifest_.target_sdk = element.attribute("targetSdkVersion");
    }
    const std::string name = element.attribute("name");
    if (name.empty()) return;
    if (element.name.starts_with("uses-permission")) manifest_.permissions.push_back(name);
    if (element.name == "uses-feature") manifest_.features.push_back(name);
  }

  void add_component(const XmlElement& element) {
    filter_exports_ = false;
    if (!in_application_ || std::ranges::count(kComponentKinds, element.name) == 0) return;
    std::string name = element.attribute("name");
    if (name.find('.') == std::string::npos) name.insert(0, ".");
    if (name.starts_with('.')) name.insert(0, manifest_.package);
    const std::string exported = element.attribute("exported");
    manifest_.components.push_back({element.name, std::move(name), exported == "true"});
    filter_exports_ = exported.empty() && element.name != "provider";
  }

  Manifest manifest_;
  bool has_root_ = false;
  bool in_application_ = false;
  /// Whether an intent filter here would export the last component.
  bool filter_exports_ = false;
};

}  // namespace

Manifest read_manifest(Bytes bytes, std::string_view origin) {
  ManifestReader reader;
  read_xml(bytes, origin, kDeepest, [&](const XmlElement& element) { reader.add(element); });
  return reader.finish(origin);
}

}  // namespace dexlab::android
