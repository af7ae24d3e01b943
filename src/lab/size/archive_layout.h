// What each entry of an APK, a bundle, an AAR or a plain zip is.
#pragma once

#include <string_view>
#include <vector>

#include "formats/archive/zip_reader.h"
#include "lab/size/content.h"
#include "support/files/paths.h"

namespace dexlab::size {

inline constexpr std::string_view kBundleMapping =
    "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map";

/// Orders classes2.dex before classes10.dex.
bool natural_less(std::string_view a, std::string_view b);

bool is_class_file(std::string_view path);
/// Whether an entry of an AAR is one of its jars of classes.
bool is_aar_code(std::string_view path);

class ArchiveLayout {
 public:
  explicit ArchiveLayout(const ZipReader& archive);

  /// A zip of split APKs, such as bundletool writes.
  bool is_apk_set() const { return kind_ == Kind::kApkSet; }
  bool is_bundle() const { return kind_ == Kind::kBundle; }
  bool is_aar() const { return kind_ == Kind::kAar; }

  /// For a build without DEX: makes class files, and an AAR's jars, its code.
  void take_classes_as_code() { classes_are_code_ = true; }

  /// The bundle's module that holds the entry; empty for an entry that belongs to the whole.
  std::string_view module_of(std::string_view entry) const;
  /// The path that the entry has in an APK: a bundle's lose their module, and then "root/".
  std::string_view path_in_module(std::string_view entry) const;
  Content content_of(std::string_view entry) const;

 private:
  enum class Kind : uint8_t { kBundle, kAar, kApk, kApkSet, kZipWithRootDex, kZip };

  bool is_code(std::string_view path) const;

  Kind kind_ = Kind::kZip;
  bool classes_are_code_ = false;
};

}  // namespace dexlab::size
