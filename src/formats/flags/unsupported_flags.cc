#include "formats/flags/unsupported_flags.h"

#include <algorithm>
#include <array>

namespace dexlab::flags {
namespace {

constexpr auto kUnsupportedFlags = std::to_array<UnsupportedFlag>({
    {"--classfile", "class file output"},
});

constexpr auto kUnsupportedR8Flags = std::to_array<UnsupportedFlag>({
    {"--android-resources", "resource shrinking"},
    {"--android-resources-usage-log", "resource shrinking"},
    {"--classfile", "class file output"},
    {"--configuration-analysis-data-output", "R8's own analysis of rules"},
    {"--feature", "feature splits"},
    {"--isolated-splits", "feature splits"},
    {"--pg-map", "shrinking a program that was renamed before"},
});

}  // namespace

const UnsupportedFlag* find_unsupported_r8_flag(std::string_view flag) {
  const auto* found = std::ranges::find(kUnsupportedR8Flags, flag, &UnsupportedFlag::flag);
  return found == kUnsupportedR8Flags.end() ? nullptr : found;
}

const UnsupportedFlag* find_unsupported_flag(std::string_view flag) {
  const auto* found = std::ranges::find(kUnsupportedFlags, flag, &UnsupportedFlag::flag);
  return found == kUnsupportedFlags.end() ? nullptr : found;
}

}  // namespace dexlab::flags
