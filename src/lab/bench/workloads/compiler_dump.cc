#include "lab/bench/workloads/compiler_dump.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/archive/zip_reader.h"
#include "support/files/files.h"
#include "support/files/mapped_file.h"
#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

/// A property that becomes a flag when it has a certain value.
struct Switch {
  std::string_view key;
  std::string_view value;
  std::string_view flag;
  Words App::*list;
};

constexpr std::array<Switch, 9> kSwitches = {{
    {"desugar-state", "OFF", "--no-desugaring", &App::desugaring_flags},
    {"android-platform-build", "true", "--android-platform-build", &App::desugaring_flags},
    {"backend", "CF", "--classfile", &App::output_flags},
    {"optimize-multidex-for-linear-alloc", "true", "--optimize-multidex-for-linearalloc",
     &App::output_flags},
    {"intermediate", "true", "--intermediate", &App::d8_flags},
    {"tree-shaking", "false", "--no-tree-shaking", &App::r8_flags},
    {"minification", "false", "--no-minification", &App::r8_flags},
    {"include-data-resources", "false", "--no-data-resources", &App::r8_flags},
    {"isolated-splits", "true", "--isolated-splits", &App::r8_flags},
}};

/// Only entries with the names asked for are unpacked, so a dump cannot choose where files go.
class Dump {
 public:
  Dump(const std::string& path, fs::path folder)
      : file_(path), zip_(file_.bytes(), path), folder_(std::move(folder)) {}

  const std::string& path() const { return zip_.origin(); }

  std::optional<std::string> text(const std::string& name) const {
    const ZipEntry* entry = zip_.find(name);
    Arena arena;
    return entry ? std::optional(std::string(as_text(zip_.read(*entry, arena)))) : std::nullopt;
  }

  std::string write(const std::string& name, std::string_view content) const {
    write_file(folder_ / name, content);
    return folder_ / name;
  }

  /// The path of the unpacked file, or none if the dump lacks it.
  Words unpack(const std::string& name) const {
    const std::optional<std::string> content = text(name);
    return content ? Words{write(name, *content)} : Words();
  }

  std::string unpack_or_nothing(const std::string& name) const {
    const Words paths = unpack(name);
    return paths.empty() ? "" : paths[0];
  }

  /// stem-1.extension, stem-2.extension...
  Words unpack_numbered(std::string_view stem, std::string_view extension) const {
    Words paths;
    for (size_t number = 1; paths.size() == number - 1; ++number) {
      append(paths, unpack(fmt::format("{}-{}.{}", stem, number, extension)));
    }
    return paths;
  }

 private:
  MappedFile file_;
  ZipReader zip_;
  fs::path folder_;
};

/// A dump of dexlab-d8 may have API levels. They go where the SDK has them, since D8 would refuse
/// them as an --api-database.
Words unpack_library(const Dump& dump) {
  const std::optional<std::string> levels = dump.text("api-versions.xml");
  if (!levels) return dump.unpack("library.jar");
  dump.write("data/api-versions.xml", *levels);
  const std::optional<std::string> library = dump.text("library.jar");
  return library ? Words{dump.write("android.jar", *library)} : Words();
}

void apply_property(std::string_view key, std::string_view value, const Dump& dump, App& app) {
  constexpr std::string_view kSystemProperty = "system-property-";
  auto number = [&] {
    int parsed = 0;
    if (std::from_chars(value.begin(), value.end(), parsed).ec != std::errc()) {
      fail("{}!build.properties: {} is '{}', which is not a number", dump.path(), key, value);
    }
    return parsed;
  };
  if (key == "min-api") app.min_api = number();
  if (key == "mode") app.mode = value == "debug" ? "debug" : "release";
  if (key == "force-proguard-compatibility") app.compat = value == "true";
  if (key == "thread-count" && number() > 0) {
    append(app.output_flags, {"--thread-count", std::string(value)});
  }
  // A property that asks for another dump would have each iteration write one.
  if (key.starts_with(kSystemProperty) && key.find(".dumpinput") == std::string_view::npos) {
    app.system_properties[std::string(key.substr(kSystemProperty.size()))] = value;
  }
  for (const Switch& option : kSwitches) {
    if (key == option.key && value == option.value) (app.*option.list).emplace_back(option.flag);
  }
}

/// Without the options that name files on the machine where the dump was made.
std::string portable_rules(std::string_view rules) {
  constexpr auto kLocal = std::to_array<std::string_view>(
      {"-injars", "-outjars", "-libraryjars", "-print", "-applymapping", "-dump", "-basedirectory",
       "-obfuscationdictionary", "-classobfuscationdictionary", "-packageobfuscationdictionary"});
  std::string kept;
  for (const std::string_view line : split_lines(rules)) {
    auto is_option = [&](std::string_view option) { return trim(line).starts_with(option); };
    if (std::ranges::none_of(kLocal, is_option)) kept.append(line).push_back('\n');
  }
  return kept;
}

}  // namespace

App read_compiler_dump(const std::string& path, const fs::path& scratch) {
  const Dump dump(path, scratch / "dump");
  const std::optional<std::string> properties = dump.text("build.properties");
  App app = {.program = dump.unpack("program.jar"),
             .classpath = dump.unpack("classpath.jar"),
             .library = unpack_library(dump),
             .desugared_library = dump.unpack_or_nothing("desugared-library.json"),
             .resources = dump.unpack_or_nothing("app-res.ap_"),
             .art_profiles = dump.unpack_numbered("art-profile", "txt")};
  app.is_partial = dump.text("r8-include.txt").has_value();
  if (!properties || app.program.empty()) {
    fail("{}: is not a compiler dump: it lacks build.properties or program.jar", path);
  }

  for (const std::string_view line : split_lines(*properties)) {
    const size_t equals = line.find('=');
    if (equals == std::string_view::npos) continue;
    apply_property(trim(line.substr(0, equals)), trim(line.substr(equals + 1)), dump, app);
  }
  for (const std::string& jar : dump.unpack_numbered("feature", "jar")) {
    const std::string resources = fmt::format("feature-{}.ap_", app.features.size() + 1);
    app.features.push_back({jar, dump.unpack_or_nothing(resources)});
  }
  append(app.output_flags, each("--main-dex-list", dump.unpack("main-dex-list.txt")));
  append(app.output_flags, each("--main-dex-rules", dump.unpack("main-dex-rules.txt")));
  append(app.output_flags,
         each("--startup-profile", dump.unpack_numbered("startup-profile", "txt")));

  const Words mapping = dump.unpack("proguard_input.map");
  append(app.d8_flags, each("--pg-map", mapping));
  if (const std::optional<std::string> rules = dump.text("proguard.config")) {
    const std::string_view more = mapping.empty() ? "" : "-applymapping proguard_input.map\n";
    app.rules = {dump.write("proguard.config", portable_rules(*rules).append(more))};
  }
  return app;
}

}  // namespace dexlab::bench
