// Tools and real inputs that scripts/fetch-inputs puts in the user's cache. Any may be absent:
// guard a test with SKIP_WITHOUT(path).
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

namespace dexlab::testing {

/// ${XDG_CACHE_HOME:-~/.cache}/dexlab
std::filesystem::path cache_directory();

/// "artverify" or "artrun", built from tools/art.
std::filesystem::path art_tool(std::string_view name);

inline constexpr std::string_view kSettings7Apk = "io.appium.settings-7.0.0";
inline constexpr std::string_view kSettings8Apk = "io.appium.settings-8.0.10";
inline constexpr std::string_view kUiAutomatorApk = "appium-uiautomator2-server-10.6.6";
inline constexpr std::string_view kEspressoApk = "appium-espresso-driver-9.3.6";
inline constexpr std::array kApks{kSettings7Apk, kSettings8Apk, kUiAutomatorApk, kEspressoApk};

/// One of kApks.
std::filesystem::path apk_path(std::string_view name);

/// Kotlin 2.3.20, holding bin/kotlinc and lib/kotlin-stdlib.jar.
std::filesystem::path kotlin_home();

/// OpenJDK 25, for class files newer than Debian's JDK writes.
std::filesystem::path jdk25_home();

/// Debian's OpenJDK 17.
std::filesystem::path jdk17_home();

#define SKIP_WITHOUT(path)            \
  if (!std::filesystem::exists(path)) \
  GTEST_SKIP() << (path) << " is absent; see scripts/fetch-inputs"

#define SKIP_WITHOUT_ART() SKIP_WITHOUT(::dexlab::testing::art_tool("artrun"))

}  // namespace dexlab::testing
