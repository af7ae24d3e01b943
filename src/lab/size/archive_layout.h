// What each entry of an APK, a bundle or a plain zip is.
#pragma once

#include <string_view>
#include <vector>

#include "lab/size/build.h"

namespace dexlab::size {

inline constexpr std::string_view kBundleMapping =
    "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map";

/// Ignores case. `extension` is in lower case, with its dot.
bool has_extension(std::string_view name, std::string_view extension);

/// Orders classes2.dex before classes10.dex.
bool natural_less(std::string_view a, std::string_view b);

class ArchiveLayout {
 public:
  explicit ArchiveLayout(const ZipReader& archive);

  /// A zip of split APKs, such as bundletool writes.
  bool is_apk_set() const { return kind_ == Kind::kApkSet; }

  /// The bundle's module that holds the entry; empty for an entry that belongs to the whole.
  std::string_view module_of(std::string_view entry) const;
  Content content_of(std::string_view entry) const;

 private:
  enum class Kind : uint8_t { kBundle, kApk, kApkSet, kZipWithRootDex, kZip };

  bool is_code(std::string_view path) const;

  Kind kind_ = Kind::kZip;
};

}  // namespace dexlab::size
