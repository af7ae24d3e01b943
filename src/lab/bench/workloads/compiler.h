// A toolchain, found and ready to be called with D8's or R8's flags.
#pragma once

#include <memory>

#include "lab/bench/suite/place.h"

namespace dexlab::bench {

struct Collections {
  double young_count = 0;
  double young_ns = 0;
  double old_count = 0;
  double old_ns = 0;
};

struct Compilation {
  Cost cost;
  std::optional<Collections> collections;  ///< Only of a warm JVM.
  std::optional<history::Phase> timing;
};

/// A cold one starts a process for each call; a warm one is one process for as long as it lives.
class Compiler {
 public:
  virtual ~Compiler() = default;
  /// Throws a Failure if the compiler does not succeed.
  virtual Compilation compile(const Words& arguments) = 0;
};

enum class Tool : uint8_t { kD8, kR8 };

struct CompilerOptions {
  Tool tool = Tool::kD8;
  bool phases = false;
  double timeout_seconds = 0;
  Variables system_properties;  ///< For a JVM.
  std::filesystem::path scratch;
};

class Toolchain {
 public:
  /// Throws if its program or jar is not there.
  Toolchain(const ToolchainSpec& spec, const Place& place);

  /// Its program or jar; empty for a command. The built-in shrinker is beside the compiler, and
  /// need not exist.
  std::filesystem::path file(Tool tool = Tool::kD8) const;
  bool is_built_in() const { return spec_.kind == ToolchainSpec::Kind::kBuiltIn; }
  /// The first line that --version prints, or "".
  std::string version() const;

  bool supports(std::string_view flag, Tool tool = Tool::kD8) const;
  /// Throws a Failure with Status::kUnsupported. `reason` follows the toolchain's name.
  [[noreturn]] void refuse(const std::string& reason) const;
  /// Throws a Failure with Status::kUnsupported, and the reason, if it lacks the tool or a flag.
  void require(Tool tool, const Words& flags) const;

  std::unique_ptr<Compiler> start(const CompilerOptions& options) const;

 private:
  Process jvm(const CompilerOptions& options) const;
  Process cold_process(const CompilerOptions& options) const;

  const ToolchainSpec& spec_;
  Place place_;
  std::filesystem::path path_;
};

/// `place` with the toolchain's name and environment.
Place place_for(const ToolchainSpec& toolchain, const Place& place);

}  // namespace dexlab::bench
