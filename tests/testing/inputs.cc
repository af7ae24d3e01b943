#include "testing/inputs.h"

#include <cstdlib>
#include <string>

namespace dexlab::testing {

namespace fs = std::filesystem;

fs::path cache_directory() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  if (cache != nullptr && *cache != '\0') return fs::path(cache) / "dexlab";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : "") / ".cache/dexlab";
}

fs::path art_tool(std::string_view name) {
  return cache_directory() / "art-" DEXLAB_ART_FINGERPRINT / "bin" / name;
}

fs::path apk_path(std::string_view name) {
  return cache_directory() / "apks" / (std::string(name) + ".apk");
}

fs::path kotlin_home() { return cache_directory() / "kotlin-2.3.20/libexec/kotlin"; }

fs::path jdk25_home() { return cache_directory() / "openjdk-25/lib/jvm"; }

fs::path jdk17_home() {
  const fs::path x86 = "/usr/lib/jvm/java-17-openjdk-amd64";
  return fs::exists(x86) ? x86 : "/usr/lib/jvm/java-17-openjdk-arm64";
}

}  // namespace dexlab::testing
