// A suite as its TOML file has it (docs/benchmarks.md). Paths and commands are kept as written:
// a Place gives them their meaning in the checkout that is being measured.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "lab/bench/process/process.h"
#include "lab/history/toolchains.h"

namespace dexlab::bench {

inline constexpr std::string_view kDefaultSuite = "dexlab.toml";
inline constexpr int kMostIterations = 1'000'000;

/// In seconds: 30 days.
inline constexpr double kLongestTimeout = 30 * 24 * 3600;

/// A string is a line for /bin/sh; a list is a program and its arguments.
struct CommandLine {
  Words words;
  bool is_shell = false;

  bool empty() const { return words.empty(); }
};

/// How to measure. The suite, a toolchain, a benchmark and the command line can each set any.
struct Settings {
  std::optional<int> processes;
  std::optional<int> warmups;
  std::optional<int> iterations;
  std::optional<double> timeout;
  std::optional<bool> phases;
  std::optional<bool> fail_on_nondeterminism;
  std::optional<bool> control;

  Settings overridden_by(const Settings& other) const;
};

struct AppSpec {
  Words program;
  std::string dump;
  Words classpath;
  std::optional<Words> library;
  Words rules;
  std::string desugared_library;
  std::optional<int> min_api;
};

struct ToolchainSpec {
  enum class Kind : uint8_t { kBuiltIn, kCommand, kJar };

  std::string name;
  Kind kind = Kind::kBuiltIn;
  std::string path;  ///< Of the built-in compiler or the jar; empty to look for it.
  CommandLine command;
  CommandLine shrink_command;
  Words flags;
  Words timing_flags;
  Words unsupported_flags;
  Variables environment;
  std::string java = "java";
  Words jvm_flags;
  bool warm = false;
  bool optional = false;
  Settings settings;
};

struct BenchmarkSpec {
  enum class Kind : uint8_t { kBatch, kIncremental, kMerge, kShrink, kCommand };

  std::string name;
  Kind kind = Kind::kBatch;
  Words toolchains;  ///< Empty for all; for a command, empty for none.
  CommandLine setup;
  CommandLine cleanup;
  CommandLine yardstick;
  bool optional = false;
  Settings settings;
  std::map<std::string, Settings> settings_by_toolchain;

  // The kinds that compile.
  AppSpec app;
  std::string mode;
  Words flags;
  bool library_desugaring = true;
  Words packages;
  int shards = 1;
  std::optional<bool> compat;

  // Commands.
  CommandLine command;
  CommandLine prepare;
  Words outputs;
  bool discard_stdout = false;

  // What tells whose the output's bytes are.
  Words jars;
  std::string owners;

  /// Its name, and those of the sub-benchmarks that its kind has.
  Words names() const;
};

/// The table [check]: the rules that `dexlab check` applies without being told.
struct GateSpec {
  Words budgets;
  Words limits;
  bool size_only = false;
  bool requires_baseline = false;
};

struct Suite {
  std::filesystem::path file;  ///< Absolute.
  CommandLine build;
  double build_timeout = 3600;
  CommandLine dex2oat;
  std::string main_branch;
  std::string commit_url;
  Settings settings;
  GateSpec gate;
  std::vector<ToolchainSpec> toolchains;  ///< Never empty: the default is the built-in compiler.
  std::vector<BenchmarkSpec> benchmarks;

  const ToolchainSpec* find_toolchain(std::string_view name) const;
};

using history::kCommandToolchain;
using history::kYardstickToolchain;

/// A mistake is an Error with the file, the line and, for a misspelling, the nearest valid word.
Suite read_suite(const std::filesystem::path& file);
/// The same for a text that stands in for the file, such as its version at another commit.
Suite parse_suite(std::string_view text, const std::filesystem::path& file);

}  // namespace dexlab::bench
