#include "lab/bench/suite/starter_suite.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "lab/bench/suite/installed_tools.h"
#include "lab/bench/suite/toml_table.h"
#include "lab/bench/workloads/class_files.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view kHead =
    R"(# A dexlab suite. `dexlab run` measures it; `dexlab serve` charts the results.

warmups = 1
iterations = 5

# How `dexlab run` and `dexlab sweep` build the checkout that they measure:
# build = "./gradlew jar"

[toolchain.dexlab]  # The built-in compiler.

# [toolchain.d8]
# jar = "auto"  # R8_JAR, or the Android SDK's.
# warm = true   # In one JVM, as Gradle calls it.

# [toolchain.mine]
# command = ["build/my-d8"]  # Anything that takes D8's flags.
)";

constexpr std::string_view kCommandOnly = R"(
[benchmark.StartUp]
command = ["${DEXLAB_D8}", "--version"]

# [benchmark.App]
# program = "build/app.jar"
# min_api = 24
)";

constexpr std::string_view kTail = R"(
# Each class compiled alone and then merged, as in an incremental build:
# [benchmark.Incremental]
# kind = "incremental"
# program = "build/app.jar"
# packages = ["com.example"]

# Any other command. What it writes to $DEXLAB_OUTPUT is sized:
# [benchmark.Package]
# command = 'zip -qr "$DEXLAB_OUTPUT/app.zip" assets'

# What `dexlab check` lets through:
# [check]
# budgets = ["dex_size=0.5%"]
# limits = ["dex_size=20MiB"]
# size_only = true  # Leave times and memory unjudged.
)";

std::optional<fs::path> find_sample_jar() {
  std::vector<fs::path> candidates = {"/usr/share/java/commons-lang3.jar"};
  if (const std::optional<fs::path> jdk = find_jdk()) candidates.push_back(*jdk / "lib/jrt-fs.jar");
  auto found =
      std::ranges::find_if(candidates, [](const fs::path& jar) { return fs::exists(jar); });
  return found == candidates.end() ? std::nullopt : std::optional(*found);
}

/// "commons-lang3.jar" gives "CommonsLang3".
std::string name_for(const fs::path& input) {
  std::string name;
  bool starts_word = true;
  for (const unsigned char c : input.stem().string()) {
    const bool is_letter = std::isalnum(c) != 0;
    if (is_letter) name += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = !is_letter && c < 0x80;
  }
  return name.empty() ? "App" : name;
}

/// Relative where it lies below the suite, so that the suite works in any checkout.
std::string written_path(const fs::path& input, const fs::path& folder) {
  const fs::path relative = input.lexically_relative(folder);
  std::string path = *relative.begin() == ".." ? input : relative;
  for (size_t at = 0; (at = path.find("${", at)) != std::string::npos; at += 3)
    path.insert(at, "$");
  return toml_string(path);
}

std::string benchmark_for(const fs::path& input, const std::string& name, const fs::path& folder) {
  const bool is_file = !fs::is_directory(input);
  const bool is_dump =
      is_file && has_entry({input}, "build.properties") && has_entry({input}, "program.jar");
  const bool is_dex = is_file && (input.extension() == ".dex" || has_entry({input}, "classes.dex"));
  return fmt::format("\n[benchmark.{}]\nkind = \"{}\"\n{} = {}\n{}", name,
                     is_dex ? "merge" : "batch", is_dump ? "dump" : "program",
                     written_path(input, folder),
                     is_dump ? "" : fmt::format("min_api = {}\n", is_dex ? 28 : 21));
}

}  // namespace

std::string starter_suite(std::vector<fs::path> inputs, const fs::path& folder) {
  if (const std::optional<fs::path> sample = find_sample_jar(); sample && inputs.empty()) {
    inputs = {*sample};
  }
  std::string text(kHead);
  if (inputs.empty()) text += kCommandOnly;
  std::multiset<std::string> names;
  for (const fs::path& given : inputs) {
    if (!fs::exists(given)) fail("{}: there is no such file", given.string());
    fs::path input = fs::absolute(given).lexically_normal();
    if (!input.has_filename()) input = input.parent_path();
    std::string name = name_for(input);
    names.insert(name);
    if (names.count(name) > 1) name += fmt::format("_{}", names.count(name));
    text += benchmark_for(input, name, fs::absolute(folder).lexically_normal());
  }
  return text.append(kTail);
}

}  // namespace dexlab::bench
