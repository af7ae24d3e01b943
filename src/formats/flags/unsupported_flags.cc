#include "formats/flags/unsupported_flags.h"

#include <algorithm>
#include <array>

namespace dexlab::flags {
namespace {

constexpr auto kUnsupportedFlags = std::to_array<UnsupportedFlag>({
    {"--classfile", "class file output"},
});

}  // namespace

const UnsupportedFlag* find_unsupported_flag(std::string_view flag) {
  const auto* found = std::ranges::find(kUnsupportedFlags, flag, &UnsupportedFlag::flag);
  return found == kUnsupportedFlags.end() ? nullptr : found;
}

}  // namespace dexlab::flags
