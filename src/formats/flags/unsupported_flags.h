// The flags of D8 that dexlab-d8 refuses. The lab reads them too, to tell unsupported from failed.
#pragma once

#include <array>
#include <string_view>

namespace dexlab::compiler {

struct UnsupportedFlag {
  std::string_view flag;
  std::string_view feature;
};

inline constexpr auto kUnsupportedFlags = std::to_array<UnsupportedFlag>({
    {"--android-platform-build", "platform builds"},
    {"--api-database", "a choice of API database"},
    {"--art-profile", "rewriting of ART profiles"},
    {"--build-metadata-output", "build metadata"},
    {"--classfile", "class file output"},
    {"--desugared-lib", "library desugaring"},
    {"--dumpinputtodirectory", "compiler dumps"},
    {"--dumpinputtofile", "compiler dumps"},
    {"--main-dex-list-output", "main-dex list output"},
    {"--main-dex-rules", "main-dex rules"},
    {"--optimize-multidex-for-linearalloc", "multidex layout for Dalvik"},
    {"--partition-map-output", "mapping output"},
    {"--pg-map", "distribution by a mapping file"},
    {"--pg-map-output", "mapping output"},
    {"--verbose-synthetic-names", "verbose synthetic names"},
});

/// Null for any other flag.
constexpr const UnsupportedFlag* find_unsupported_flag(std::string_view flag) {
  for (const UnsupportedFlag& unsupported : kUnsupportedFlags) {
    if (unsupported.flag == flag) return &unsupported;
  }
  return nullptr;
}

}  // namespace dexlab::compiler
