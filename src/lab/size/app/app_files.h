// Every file of a build, with what the readers of its format find in it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "formats/android/manifest.h"
#include "formats/android/resource_table.h"
#include "formats/elf/sections.h"
#include "lab/size/app/parts.h"
#include "lab/size/build.h"

namespace dexlab::size {

/// An entry of an archive, a file that lies in none, or one kind of an archive's structure.
struct AppFile {
  /// For reports: "assets/a.png", or with several archives "base.apk!assets/a.png".
  std::string name;
  /// Within its module, as it would be in an APK.
  std::string path;
  size_t module = 0;
  Content content = Content::kOther;
  Sizes sizes;
  /// Null unless it is an entry.
  const Archive* archive = nullptr;
  const ZipEntry* entry = nullptr;

  /// At most one of these is set.
  std::unique_ptr<android::Manifest> manifest;
  std::unique_ptr<android::ResourceTable> table;
  std::vector<elf::Section> sections;
  /// What kept the file from being read, as a line for the user.
  std::string fault;

  bool is_manifest() const;
  /// The folder of a native library, such as "arm64-v8a", or "".
  std::string_view abi() const;
};

struct FileDetail {
  bool tables = false;
  bool sections = false;
};

/// The stored bytes sum to the length of the build's files.
std::vector<AppFile> read_app_files(const Build& build, FileDetail detail);

}  // namespace dexlab::size
