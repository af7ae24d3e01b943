#include "formats/flags/unsupported_flags.h"

#include <algorithm>
#include <array>

namespace dexlab::flags {
namespace {

constexpr auto kUnsupportedFlags = std::to_array<UnsupportedFlag>({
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

}  // namespace

const UnsupportedFlag* find_unsupported_flag(std::string_view flag) {
  const auto* found = std::ranges::find(kUnsupportedFlags, flag, &UnsupportedFlag::flag);
  return found == kUnsupportedFlags.end() ? nullptr : found;
}

}  // namespace dexlab::flags
