// How paths are spelt on the system that the program is built for.
#pragma once

#include <string_view>

namespace dexlab::platform {

#ifdef _WIN32
constexpr std::string_view kSeparators = "/\\";
/// What may stand before a file's own name; a colon does in "C:name".
constexpr std::string_view kFolderEnds = "/\\:";
/// Between the paths of a list, as Java's File.pathSeparatorChar.
constexpr char kPathListSeparator = ';';
constexpr const char* kHomeVariable = "USERPROFILE";
#else
constexpr std::string_view kSeparators = "/";
constexpr std::string_view kFolderEnds = "/";
constexpr char kPathListSeparator = ':';
constexpr const char* kHomeVariable = "HOME";
#endif

/// Whether the usual file system takes "a.dex" and "A.dex" for one name.
#if defined(_WIN32) || defined(__APPLE__)
constexpr bool kIgnoresCase = true;
#else
constexpr bool kIgnoresCase = false;
#endif

}  // namespace dexlab::platform
