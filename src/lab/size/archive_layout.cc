#include "lab/size/archive_layout.h"

#include <algorithm>
#include <tuple>

#include "formats/dex/read/file.h"

namespace dexlab::size {
namespace {

bool is_at_root(std::string_view path) { return path.find('/') == std::string_view::npos; }

bool is_resource(std::string_view path) {
  return path.starts_with("res/") || path == "resources.arsc" || path == "resources.pb" ||
         path == "AndroidManifest.xml" || path == "manifest/AndroidManifest.xml";
}

}  // namespace

bool natural_less(std::string_view a, std::string_view b) {
  const auto key = [](std::string_view path) {
    const size_t name = path.rfind('/') + 1;
    return std::tuple(path.substr(0, name), dex::multidex_number(path.substr(name)) - 1, path);
  };
  return key(a) < key(b);
}

bool is_class_file(std::string_view path) {
  return path.ends_with(".class") && !path.starts_with("__MACOSX/");
}

bool is_aar_code(std::string_view path) {
  return path == "classes.jar" || (path.starts_with("libs/") && path.ends_with(".jar"));
}

ArchiveLayout::ArchiveLayout(const ZipReader& archive) {
  const auto any = [&](auto matches) {
    return std::ranges::any_of(archive.entries(), matches, &ZipEntry::name);
  };
  const auto is_dex = [](std::string_view name) { return has_extension(name, ".dex"); };
  const bool has_root_dex =
      any([&](std::string_view name) { return is_at_root(name) && is_dex(name); });
  const bool has_manifest = archive.find("AndroidManifest.xml") != nullptr;
  if (archive.find("BundleConfig.pb") != nullptr) {
    kind_ = Kind::kBundle;
  } else if (!has_root_dex && (archive.find("classes.jar") != nullptr ||
                               (has_manifest && archive.find("R.txt") != nullptr))) {
    kind_ = has_manifest || !any(is_dex) ? Kind::kAar : Kind::kZip;
  } else if (has_manifest) {
    kind_ = Kind::kApk;
  } else if (has_root_dex) {
    kind_ = Kind::kZipWithRootDex;
  } else if (!any(is_dex) && !any(is_class_file) &&
             any([](auto name) { return has_extension(name, ".apk"); })) {
    kind_ = Kind::kApkSet;
  }
}

std::string_view ArchiveLayout::module_of(std::string_view entry) const {
  if (kind_ != Kind::kBundle || is_at_root(entry)) return {};
  const std::string_view folder = entry.substr(0, entry.find('/'));
  return folder == "BUNDLE-METADATA" || folder == "META-INF" ? std::string_view() : folder;
}

std::string_view ArchiveLayout::path_in_module(std::string_view entry) const {
  constexpr std::string_view kRoot = "root/";
  const std::string_view module = module_of(entry);
  if (module.empty()) return entry;
  entry.remove_prefix(module.size() + 1);
  return entry.starts_with(kRoot) ? entry.substr(kRoot.size()) : entry;
}

bool ArchiveLayout::is_code(std::string_view path) const {
  if (classes_are_code_ && kind_ == Kind::kAar) return is_aar_code(path);
  if (classes_are_code_) return kind_ == Kind::kZip && is_class_file(path);
  if (!has_extension(path, ".dex")) return false;
  switch (kind_) {
    case Kind::kBundle: return path.starts_with("dex/");
    case Kind::kAar:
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
  if (kind_ == Kind::kAar && path.starts_with("jni/")) return Content::kNativeLibraries;
  // A jar's lib/ holds other jars as often as native code.
  if (path.starts_with("lib/") && !(classes_are_code_ && path.ends_with(".jar"))) {
    return Content::kNativeLibraries;
  }
  return path.starts_with("assets/") ? Content::kAssets : Content::kOther;
}

}  // namespace dexlab::size
