#include "lab/bench/suite/suite.h"

#include <algorithm>
#include <set>

#include "lab/analysis/gate/budget.h"
#include "lab/bench/suite/toml_table.h"
#include "lab/common/spelling.h"
#include "support/text.h"

namespace dexlab::bench {

namespace {

constexpr int kMostShards = 1000;
constexpr int kHighestApi = 10'000;

/// Keys that only some variants of a table may have, such as `shards` in an incremental benchmark.
struct KeyGroup {
  Words keys;
  bool applies = true;
  std::string applies_to;
};

void check_keys(const TomlTable& table, const std::vector<KeyGroup>& groups) {
  Words known;
  for (const KeyGroup& group : groups) append(known, group.keys);
  table.allow_only(known);
  for (const KeyGroup& group : groups) {
    for (const std::string& key : group.keys) {
      if (group.applies || !table.has(key)) continue;
      table.reject(key, fmt::format("'{}' is only for {}", key, group.applies_to));
    }
  }
}

Words settings_keys() {
  return {"processes", "warmups", "iterations", "timeout", "phases", "fail_on_nondeterminism",
          "control"};
}

Settings read_settings(const TomlTable& table) {
  return {.processes = table.integer("processes", 1, kMostIterations),
          .warmups = table.integer("warmups", 0, kMostIterations),
          .iterations = table.integer("iterations", 1, kMostIterations),
          .timeout = table.seconds("timeout", kLongestTimeout),
          .phases = table.boolean("phases"),
          .fail_on_nondeterminism = table.boolean("fail_on_nondeterminism"),
          .control = table.boolean("control")};
}

Words read_list(const TomlTable& table, const std::string& key) {
  return table.strings(key).value_or(Words());
}

/// One string with spaces in it was surely meant as several flags.
Words read_flags(const TomlTable& table, const std::string& key) {
  Words flags = read_list(table, key);
  if (table.is_string(key) && flags[0].find(' ') != std::string::npos) {
    table.reject(key, fmt::format(R"('{}' must be a list of words: ["--flag", "value"])", key));
  }
  return flags;
}

CommandLine read_command(const TomlTable& table, const std::string& key) {
  CommandLine command = {.words = read_list(table, key), .is_shell = table.is_string(key)};
  if (table.has(key) && (command.empty() || command.words[0].empty())) {
    table.reject(key, fmt::format("'{}' is empty", key));
  }
  return command;
}

Words app_keys() {
  return {"program", "dump", "classpath", "library", "rules", "desugared_library", "min_api"};
}

AppSpec read_app(const TomlTable& table, AppSpec app) {
  app.program = table.strings("program").value_or(app.program);
  app.dump = table.string("dump").value_or(app.dump);
  app.classpath = table.strings("classpath").value_or(app.classpath);
  if (table.has("library")) app.library = table.strings("library");
  app.rules = table.strings("rules").value_or(app.rules);
  app.desugared_library = table.string("desugared_library").value_or(app.desugared_library);
  if (table.has("min_api")) app.min_api = table.integer("min_api", 1, kHighestApi);
  if (app.program.empty() == app.dump.empty()) {
    table.reject("dump", fmt::format("'{}' needs either 'program' or 'dump'", table.name()));
  }
  return app;
}

ToolchainSpec read_toolchain(const TomlTable& table) {
  using Kind = ToolchainSpec::Kind;
  Kind kind = Kind::kBuiltIn;
  if (table.has("command")) kind = Kind::kCommand;
  if (table.has("jar")) kind = Kind::kJar;
  check_keys(
      table,
      {{settings_keys()},
       {{"flags", "unsupported_flags", "env", "optional"}},
       {{"builtin"}, kind == Kind::kBuiltIn, "a toolchain without 'command' or 'jar'"},
       {{"command"}, kind != Kind::kJar, "a toolchain without 'jar'"},
       {{"shrink_command", "timing_flags"}, kind == Kind::kCommand, "a toolchain with 'command'"},
       {{"jar", "warm", "java", "jvm_flags"}, kind == Kind::kJar, "a toolchain with 'jar'"}});
  if (table.name() == kYardstickToolchain || table.name() == kCommandToolchain) {
    table.reject("", fmt::format("the toolchain name '{}' is reserved", table.name()));
  }

  ToolchainSpec toolchain = {.name = table.name(),
                             .kind = kind,
                             .command = read_command(table, "command"),
                             .shrink_command = read_command(table, "shrink_command"),
                             .flags = read_flags(table, "flags"),
                             .timing_flags = read_flags(table, "timing_flags"),
                             .unsupported_flags = read_flags(table, "unsupported_flags"),
                             .java = table.string("java").value_or("java"),
                             .jvm_flags = read_flags(table, "jvm_flags"),
                             .warm = table.boolean("warm").value_or(false),
                             .optional = table.boolean("optional").value_or(false),
                             .settings = read_settings(table)};
  const std::string path = table.string(kind == Kind::kJar ? "jar" : "builtin").value_or("auto");
  if (path != "auto") toolchain.path = path;
  if (const std::optional<TomlTable> environment = table.table("env")) {
    for (const std::string& name : environment->keys()) {
      toolchain.environment[name] = environment->string(name).value_or("");
    }
  }
  return toolchain;
}

BenchmarkSpec::Kind read_kind(const TomlTable& table) {
  const Words names = {"batch", "incremental", "merge", "shrink", "command"};
  const std::string name =
      table.choice("kind", names).value_or(table.has("command") ? "command" : "batch");
  return static_cast<BenchmarkSpec::Kind>(std::ranges::find(names, name) - names.begin());
}

void check_toolchain(const TomlTable& table, const std::string& key, const std::string& name,
                     const Words& known) {
  if (std::ranges::count(known, name) > 0) return;
  table.reject(key, fmt::format("unknown toolchain '{}'; {}", name, suggest(name, known)));
}

using Apps = std::map<std::string, AppSpec>;

AppSpec read_app_of(const TomlTable& benchmark, const Apps& apps) {
  Words names;
  for (const auto& [name, app] : apps) names.push_back(name);
  const std::optional<std::string> name = benchmark.choice("app", names);
  return read_app(benchmark, name ? apps.at(*name) : AppSpec());
}

BenchmarkSpec read_benchmark(const TomlTable& table, const Apps& apps, Words toolchains) {
  using Kind = BenchmarkSpec::Kind;
  const Kind kind = read_kind(table);
  const bool compiles = kind != Kind::kCommand;
  check_keys(
      table,
      {{settings_keys()},
       {{"kind", "toolchains", "setup", "cleanup", "yardstick", "optional", "owners", "with"}},
       {app_keys(), compiles, "benchmarks that compile, not for a command"},
       {{"app", "mode", "flags", "library_desugaring"}, compiles, "benchmarks that compile"},
       {{"packages", "shards"}, kind == Kind::kIncremental, R"(kind = "incremental")"},
       {{"compat"}, kind == Kind::kShrink, R"(kind = "shrink")"},
       {{"command", "prepare", "outputs", "discard_stdout", "jars"},
        !compiles,
        R"(kind = "command")"}});
  if (!compiles && !table.has("command")) {
    table.reject("", fmt::format("'{}' needs a 'command'", table.name()));
  }

  BenchmarkSpec benchmark = {
      .name = table.name(),
      .kind = kind,
      .toolchains = read_list(table, "toolchains"),
      .setup = read_command(table, "setup"),
      .cleanup = read_command(table, "cleanup"),
      .yardstick = read_command(table, "yardstick"),
      .optional = table.boolean("optional").value_or(false),
      .settings = read_settings(table),
      .app = compiles ? read_app_of(table, apps) : AppSpec(),
      .mode = table.choice("mode", {"release", "debug"}).value_or(""),
      .flags = read_flags(table, "flags"),
      .library_desugaring = table.boolean("library_desugaring").value_or(true),
      .packages = read_list(table, "packages"),
      .shards = table.integer("shards", 1, kMostShards).value_or(1),
      .compat = table.boolean("compat"),
      .command = read_command(table, "command"),
      .prepare = read_command(table, "prepare"),
      .outputs = read_list(table, "outputs"),
      .discard_stdout = table.boolean("discard_stdout").value_or(false)};
  benchmark.jars = read_list(table, "jars");
  benchmark.owners = table.string("owners").value_or("");
  for (const std::string& name : benchmark.toolchains) {
    check_toolchain(table, "toolchains", name, toolchains);
  }
  toolchains.emplace_back(kYardstickToolchain);
  for (const TomlTable& with : table.tables("with")) {
    check_toolchain(with, "", with.name(), toolchains);
    with.allow_only(settings_keys());
    benchmark.settings_by_toolchain[with.name()] = read_settings(with);
  }
  return benchmark;
}

Words read_rules(const TomlTable& table, const std::string& key,
                 analysis::Budget (*parse)(std::string_view)) {
  Words rules = read_list(table, key);
  try {
    for (const std::string& rule : rules) parse(rule);
  } catch (const Error& error) {
    table.reject(key, error.what());
  }
  return rules;
}

GateSpec read_gate(const TomlTable& table) {
  table.allow_only({"budgets", "limits", "size_only", "require_baseline"});
  return {.budgets = read_rules(table, "budgets", analysis::parse_budget),
          .limits = read_rules(table, "limits", analysis::parse_limit),
          .size_only = table.boolean("size_only").value_or(false),
          .requires_baseline = table.boolean("require_baseline").value_or(false)};
}

void claim_names(const TomlTable& table, const BenchmarkSpec& benchmark,
                 std::set<std::string>& taken) {
  for (const std::string& name : benchmark.names()) {
    if (taken.insert(name).second) continue;
    table.reject("", fmt::format("two benchmarks would be stored as '{}': an incremental one adds "
                                 "Dex and Merge to its name",
                                 name));
  }
}

}  // namespace

Settings Settings::overridden_by(const Settings& other) const {
  auto pick = [&](auto member) {
    return (other.*member).has_value() ? other.*member : this->*member;
  };
  return {.processes = pick(&Settings::processes),
          .warmups = pick(&Settings::warmups),
          .iterations = pick(&Settings::iterations),
          .timeout = pick(&Settings::timeout),
          .phases = pick(&Settings::phases),
          .fail_on_nondeterminism = pick(&Settings::fail_on_nondeterminism),
          .control = pick(&Settings::control)};
}

Words BenchmarkSpec::names() const {
  if (kind == Kind::kIncremental) return {name, name + "Dex", name + "Merge"};
  return {name};
}

const ToolchainSpec* Suite::find_toolchain(std::string_view name) const {
  auto found = std::ranges::find(toolchains, name, &ToolchainSpec::name);
  return found == toolchains.end() ? nullptr : &*found;
}

Suite read_suite(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) {
    fail("{}: there is no such suite; 'dexlab init' writes one", file.string());
  }
  return parse_suite(read_text_file(file), file);
}

Suite parse_suite(std::string_view text, const std::filesystem::path& file) {
  const TomlTable root = TomlTable::parse(text, file.string());
  check_keys(root, {{settings_keys()},
                    {{"build", "build_timeout", "dex2oat", "main_branch", "commit_url", "app",
                      "toolchain", "benchmark", "check"}}});
  Suite suite = {.file = std::filesystem::weakly_canonical(std::filesystem::absolute(file)),
                 .build = read_command(root, "build"),
                 .dex2oat = read_command(root, "dex2oat"),
                 .main_branch = root.string("main_branch").value_or(""),
                 .commit_url = root.string("commit_url").value_or(""),
                 .settings = read_settings(root)};
  suite.build_timeout =
      root.seconds("build_timeout", kLongestTimeout).value_or(suite.build_timeout);
  if (const std::optional<TomlTable> check = root.table("check")) suite.gate = read_gate(*check);

  Apps apps;
  for (const TomlTable& table : root.tables("app")) {
    table.allow_only(app_keys());
    apps[table.name()] = read_app(table, {});
  }

  for (const TomlTable& table : root.tables("toolchain")) {
    suite.toolchains.push_back(read_toolchain(table));
  }
  if (suite.toolchains.empty()) suite.toolchains.push_back({.name = "dexlab"});
  Words toolchains;
  for (const ToolchainSpec& toolchain : suite.toolchains) toolchains.push_back(toolchain.name);

  std::set<std::string> names;
  for (const TomlTable& table : root.tables("benchmark")) {
    suite.benchmarks.push_back(read_benchmark(table, apps, toolchains));
    claim_names(table, suite.benchmarks.back(), names);
  }
  if (suite.benchmarks.empty()) root.reject("", "the suite has no [benchmark.NAME]");
  return suite;
}

}  // namespace dexlab::bench
