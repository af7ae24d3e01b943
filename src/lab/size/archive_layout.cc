#include "lab/size/archive_layout.h"

#include <strings.h>

#include <algorithm>
#include <tuple>

namespace dexlab::size {
namespace {

bool is_at_root(std::string_view path) { return path.find('/') == std::string_view::npos; }

bool is_resource(std::string_view path) {
  return path.starts_with("res/") || path == "resources.arsc" || path == "resources.pb" ||
         path == "AndroidManifest.xml" || path == "manifest/AndroidManifest.xml";
}

}  // namespace

bool has_extension(std::string_view name, std::string_view extension) {
  return name.size() >= extension.size() && strncasecmp(&name[name.size() - extension.size()],
                                                        extension.data(), extension.size()) == 0;
}

bool natural_less(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view path) {
    const size_t name = path.rfind('/') + 1;
    return std::tuple(path.substr(0, name), dex::multidex_number(path.substr(name)) - 1, path);
  };
  return key(a) < key(b);
}

ArchiveLayout::ArchiveLayout(const ZipReader& archive) {
  const auto any = [&](auto matches) {
    return std::ranges::any_of(archive.entries(), matches, &ZipEntry::name);
  };
  const auto is_dex = [](std::string_view name) { return has_extension(name, ".dex"); };
  if (archive.find("BundleConfig.pb") != nullptr) {
    kind_ = Kind::kBundle;
  } else if (archive.find("AndroidManifest.xml") != nullptr) {
    kind_ = Kind::kApk;
  } else if (any([&](std::string_view name) { return is_at_root(name) && is_dex(name); })) {
    kind_ = Kind::kZipWithRootDex;
  } else if (!any(is_dex) && any([](auto name) { return has_extension(name, ".apk"); })) {
    kind_ = Kind::kApkSet;
  }
}

std::string_view ArchiveLayout::module_of(std::string_view entry) const {
  if (kind_ != Kind::kBundle || is_at_root(entry)) return {};
  const std::string_view folder = entry.substr(0, entry.find('/'));
  return folder == "BUNDLE-METADATA" || folder == "META-INF" ? std::string_view() : folder;
}

bool ArchiveLayout::is_code(std::string_view path) const {
  if (!has_extension(path, ".dex")) return false;
  switch (kind_) {
    case Kind::kBundle: return path.starts_with("dex/");
    case Kind::kApk: return is_at_root(path);
    case Kind::kZipWithRootDex: return !path.starts_with("assets/") && !is_resource(path);
    default: return true;  // A file for each class, where "assets" is a package like any other.
  }
}

Content ArchiveLayout::content_of(std::string_view entry) const {
  const std::string_view module = module_of(entry);
  const std::string_view path = module.empty() ? entry : entry.substr(module.size() + 1);
  // macOS adds these to the zips it makes, named after the files they describe.
  if (path.starts_with("__MACOSX/")) return Content::kOther;
  if (is_code(path)) return Content::kCode;
  if (is_resource(path)) return Content::kResources;
  if (path.starts_with("lib/")) return Content::kNativeLibraries;
  return path.starts_with("assets/") ? Content::kAssets : Content::kOther;
}

}  // namespace dexlab::size
