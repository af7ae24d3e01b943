#include "lab/bench/workloads/compiler.h"

#include <algorithm>

#include "formats/flags/unsupported_flags.h"
#include "lab/bench/suite/installed_tools.h"
#include "lab/bench/workloads/timing_report.h"
#include "lab/bench/workloads/warm_jvm.h"
#include "support/text.h"

namespace dexlab::bench {

namespace fs = std::filesystem;
using Kind = ToolchainSpec::Kind;

namespace {

constexpr double kVersionTimeout = 60;

std::string main_class(Tool tool) {
  return tool == Tool::kD8 ? "com.android.tools.r8.D8" : "com.android.tools.r8.R8";
}

const flags::UnsupportedFlag* find_lacking(Tool tool, std::string_view flag) {
  return tool == Tool::kD8 ? flags::find_unsupported_flag(flag)
                           : flags::find_unsupported_r8_flag(flag);
}

class ColdCompiler : public Compiler {
 public:
  ColdCompiler(Process process, bool phases) : process_(std::move(process)), phases_(phases) {}

  Compilation compile(const Words& arguments) override {
    Process call = process_;
    append(call.words, arguments);
    Compilation compilation = {.cost = launcher_.run(call, "the compiler")};
    if (phases_) compilation.timing = parse_timing_report(launcher_.log());
    return compilation;
  }

 private:
  Process process_;
  bool phases_;
  Launcher launcher_;
};

fs::path locate(const ToolchainSpec& spec, const Place& place) {
  if (spec.kind == Kind::kCommand) {
    const Process process = place.process(spec.command, 0);
    if (!find_program(process)) fail("{}: there is no such program", process.words.at(0));
    return {};
  }
  const bool is_jar = spec.kind == Kind::kJar;
  std::optional<fs::path> path;
  if (!spec.path.empty()) {
    path = place.path(spec.path);
  } else {
    path = is_jar ? find_google_jar() : find_builtin_compiler();
  }
  if (!path && is_jar) fail("no r8.jar or d8.jar was found: set R8_JAR or ANDROID_HOME");
  if (!path) fail("dexlab-d8 is neither beside dexlab nor in PATH");
  if (!fs::exists(*path)) fail("{}: there is no such file", path->string());
  if (is_jar && !find_program(place.process({.words = {spec.java}}, 0))) {
    fail("{}: there is no such program", spec.java);
  }
  return *path;
}

}  // namespace

Place place_for(const ToolchainSpec& toolchain, const Place& place) {
  Place result = place.with("DEXLAB_TOOLCHAIN", toolchain.name);
  for (const auto& [name, value] : toolchain.environment) {
    result = result.with(name, place.expand(value));
  }
  return result;
}

Toolchain::Toolchain(const ToolchainSpec& spec, const Place& place)
    : spec_(spec), place_(place_for(spec, place)), path_(locate(spec, place_)) {}

fs::path Toolchain::file(Tool tool) const {
  return tool == Tool::kR8 && is_built_in() ? fs::path(path_).replace_filename("dexlab-r8") : path_;
}

Process Toolchain::jvm(const CompilerOptions& options) const {
  Process process = place_.process({.words = {spec_.java}}, options.timeout_seconds);
  for (const auto& [name, value] : options.system_properties) {
    process.words.push_back(fmt::format("-D{}={}", name, value));
  }
  if (options.phases) {
    append(process.words, {"-Dcom.android.tools.r8.printtimes=1",
                           "-Dcom.android.tools.r8.printtimes.minvalue_ms=1"});
  }
  append(process.words, place_.expand(spec_.jvm_flags));
  return process;
}

Process Toolchain::cold_process(const CompilerOptions& options) const {
  Process process;
  switch (spec_.kind) {
    case Kind::kBuiltIn:
      process = place_.process({}, options.timeout_seconds);
      process.words = {file(options.tool).string()};
      if (options.phases) {
        append(process.words, {"--print-times", "--min-ms", "0.001", "--min-percent", "0"});
      }
      break;
    case Kind::kCommand:
      process = place_.process(options.tool == Tool::kD8 ? spec_.command : spec_.shrink_command,
                               options.timeout_seconds, true);
      if (options.phases) append(process.words, place_.expand(spec_.timing_flags));
      break;
    case Kind::kJar:
      process = jvm(options);
      append(process.words, {"-cp", path_.string(), main_class(options.tool)});
      break;
  }
  return process;
}

std::string Toolchain::version() const {
  Process process = cold_process({.timeout_seconds = kVersionTimeout});
  process.words.emplace_back("--version");
  process.stdout_to = Stdout::kData;
  Launcher launcher;
  launcher.start(process);
  if (!launcher.wait().succeeded()) return "";
  const std::string output = launcher.data();
  return std::string(trim(std::string_view(output).substr(0, output.find('\n'))));
}

bool Toolchain::supports(std::string_view flag, Tool tool) const {
  const bool is_lacking = is_built_in() && find_lacking(tool, flag) != nullptr;
  return !is_lacking && std::ranges::count(spec_.unsupported_flags, flag) == 0;
}

void Toolchain::refuse(const std::string& reason) const {
  throw Failure(history::Status::kUnsupported, fmt::format("{} {}", spec_.name, reason));
}

void Toolchain::require(Tool tool, const Words& flags) const {
  // The commit that is measured may be older than the shrinker.
  if (is_built_in() && !fs::exists(file(tool))) {
    refuse(fmt::format("has no dexlab-r8 beside {}", path_.filename().string()));
  }
  if (tool == Tool::kR8 && spec_.kind == Kind::kCommand && spec_.shrink_command.empty()) {
    refuse("has no shrink_command");
  }
  for (const std::string& flag : flags) {
    if (supports(flag, tool)) continue;
    const auto* known = find_lacking(tool, flag);
    refuse(known == nullptr ? fmt::format("lacks {}", flag)
                            : fmt::format("lacks {} ({})", known->feature, flag));
  }
}

std::unique_ptr<Compiler> Toolchain::start(const CompilerOptions& options) const {
  const Words flags = place_.expand(spec_.flags);
  if (spec_.warm)
    return start_warm_jvm(jvm(options), path_, main_class(options.tool), flags, options);
  Process process = cold_process(options);
  append(process.words, flags);
  return std::make_unique<ColdCompiler>(std::move(process), options.phases);
}

}  // namespace dexlab::bench
