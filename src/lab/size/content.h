// The kinds of file that an app has.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dexlab::size {

enum class Content : uint8_t { kCode, kResources, kNativeLibraries, kAssets, kOther, kZip };
inline constexpr std::array<std::string_view, 6> kContentNames{
    "Code", "Resources", "Native libraries", "Assets", "Other files", "Zip structure"};
/// For JSON, budgets and metrics.
inline constexpr std::array<std::string_view, kContentNames.size()> kContentKeys{
    "code", "resources", "native_libraries", "assets", "other", "zip_structure"};

}  // namespace dexlab::size
