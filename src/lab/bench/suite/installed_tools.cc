#include "lab/bench/suite/installed_tools.h"

#include <cstring>

#include "lab/bench/process/process.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> jar_in_sdk(const fs::path& sdk) {
  std::optional<fs::path> newest;
  std::error_code ignored;
  for (const fs::directory_entry& tools : fs::directory_iterator(sdk / "build-tools", ignored)) {
    const fs::path jar = tools.path() / "lib/d8.jar";
    if (is_file(jar) && (!newest || strverscmp(jar.c_str(), newest->c_str()) > 0)) newest = jar;
  }
  const fs::path other = sdk / "cmdline-tools/latest/lib/r8.jar";
  return !newest && is_file(other) ? other : newest;
}

}  // namespace

std::optional<fs::path> find_builtin_compiler() {
  const fs::path beside = fs::read_symlink("/proc/self/exe").replace_filename("dexlab-d8");
  return is_file(beside) ? beside : find_program("dexlab-d8");
}

std::optional<fs::path> find_jdk() {
  if (const std::string home = environment_variable("JAVA_HOME"); !home.empty()) {
    return fs::absolute(home);
  }
  const std::optional<fs::path> java = find_program("java");
  if (!java) return std::nullopt;
  const fs::path home = fs::canonical(*java).parent_path().parent_path();
  return is_file(home / "release") ? std::optional(home) : std::nullopt;
}

std::optional<fs::path> find_google_jar() {
  if (const std::string jar = environment_variable("R8_JAR"); !jar.empty())
    return fs::absolute(jar);
  for (const std::string& sdk :
       {environment_variable("ANDROID_HOME"), environment_variable("ANDROID_SDK_ROOT"),
        environment_variable("HOME") + "/Android/Sdk"}) {
    if (sdk.empty()) continue;
    if (std::optional<fs::path> jar = jar_in_sdk(fs::absolute(sdk))) return jar;
  }
  return std::nullopt;
}

}  // namespace dexlab::bench
