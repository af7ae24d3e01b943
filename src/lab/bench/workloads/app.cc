#include "lab/bench/workloads/app.h"

#include "lab/bench/suite/installed_tools.h"
#include "lab/bench/workloads/class_files.h"
#include "lab/bench/workloads/compiler_dump.h"

namespace dexlab::bench {

namespace fs = std::filesystem;

namespace {

std::string existing(const std::string& written, const Place& place) {
  fs::path path;
  try {
    path = place.path(written);
  } catch (const Error& unset_variable) {
    throw MissingInput(fmt::format("{}: {}", written, unset_variable.what()));
  }
  if (fs::exists(path)) return path;
  if (fs::exists(place.in(place.expand("${DEXLAB_SUITE_DIR:-.}")).path(written))) {
    throw MissingInput(
        fmt::format("{0}: is neither in this commit nor made by its build; for the one in your "
                    "checkout, write ${{DEXLAB_SUITE_DIR}}/{0}",
                    written));
  }
  throw MissingInput(fmt::format("{}: there is no such file", path.string()));
}

Words existing(const Words& written, const Place& place) {
  Words paths;
  for (const std::string& path : written) paths.push_back(existing(path, place));
  return paths;
}

}  // namespace

Words App::all_programs() const {
  Words all = program;
  for (const Feature& feature : features) all.push_back(feature.program);
  return all;
}

App load_app(const BenchmarkSpec& benchmark, const Place& place, const fs::path& scratch) {
  const AppSpec& spec = benchmark.app;
  App app = spec.dump.empty() ? App() : read_compiler_dump(existing(spec.dump, place), scratch);

  for (std::string path : existing(spec.program, place)) {
    // Google's D8 takes no folder as its program, and every toolchain must get the same input.
    if (fs::is_directory(path)) {
      const fs::path jar = scratch / fmt::format("folder-{}.jar", app.program.size());
      pack_folder(path, jar);
      path = jar;
    }
    app.program.push_back(path);
  }
  append(app.classpath, existing(spec.classpath, place));
  append(app.rules, existing(spec.rules, place));

  if (spec.library) {
    app.library = existing(*spec.library, place);
  } else if (spec.dump.empty() && benchmark.kind != BenchmarkSpec::Kind::kMerge) {
    if (const std::optional<fs::path> jdk = find_jdk()) app.library = {*jdk};
  }
  if (!benchmark.library_desugaring) {
    app.desugared_library.clear();
  } else if (!spec.desugared_library.empty()) {
    app.desugared_library = existing(spec.desugared_library, place);
  }
  app.min_api = spec.min_api.value_or(app.min_api);
  return app;
}

Words each(const std::string& flag, const Words& values) {
  Words flags;
  for (const std::string& value : values) append(flags, {flag, value});
  return flags;
}

Words common_flags(const App& app, const BenchmarkSpec& benchmark,
                   const std::string& default_mode) {
  Words flags = {"--" + (benchmark.mode.empty() ? default_mode : benchmark.mode), "--min-api",
                 std::to_string(app.min_api)};
  append(flags, each("--lib", app.library));
  append(flags, each("--classpath", app.classpath));
  append(flags, app.desugaring_flags);
  if (!app.desugared_library.empty()) append(flags, {"--desugared-lib", app.desugared_library});
  return flags;
}

}  // namespace dexlab::bench
