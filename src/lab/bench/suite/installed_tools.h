// Finding the tools that a suite does not give a path for.
#pragma once

#include <filesystem>
#include <optional>

namespace dexlab::bench {

/// dexlab-d8: beside the running program, or else in PATH.
std::optional<std::filesystem::path> find_builtin_compiler();

/// JAVA_HOME, or else the home of the `java` in PATH.
std::optional<std::filesystem::path> find_jdk();

/// R8_JAR, or else the jar of the newest build tools, or of the command-line tools, in the Android
/// SDK at ANDROID_HOME, ANDROID_SDK_ROOT or ~/Android/Sdk. Both jars hold D8 and R8.
std::optional<std::filesystem::path> find_google_jar();

}  // namespace dexlab::bench
