// Warnings, and the --map-diagnostics rules that change their level. Errors are exceptions.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace dexlab::compiler {

enum class Level : uint8_t { kNone, kInfo, kWarning, kError };

struct DiagnosticMapping {
  /// D8's name for a kind of diagnostic, with or without its package; empty for all kinds.
  std::string type;
  Level from;
  Level to;
};

/// For one thread.
class Diagnostics {
 public:
  using Sink = std::function<void(Level level, std::string_view message)>;

  /// The kinds that warnings have.
  static constexpr std::string_view kMissingClass = "InterfaceDesugarMissingTypeDiagnostic";
  static constexpr std::string_view kIgnoredBackport = "IgnoredBackportMethodDiagnostic";
  static constexpr std::string_view kMissingDefinitions = "MissingDefinitionsDiagnostic";
  static constexpr std::string_view kCheckDiscard = "CheckDiscardDiagnostic";
  static constexpr std::string_view kUnusedRule = "UnusedProguardKeepRuleDiagnostic";
  /// R8 has no such kind.
  static constexpr std::string_view kUnresolvedReflection = "UnresolvedReflectionDiagnostic";
  /// D8 has no such kind, so rules for kOther cover it too.
  static constexpr std::string_view kMissingGlobals = "MissingGlobalsDiagnostic";
  static constexpr std::string_view kOther = "StringDiagnostic";

  Diagnostics(std::span<const DiagnosticMapping> mappings, Sink sink)
      : mappings_(mappings), sink_(std::move(sink)) {}

  void warn(std::string_view type, std::string_view message) {
    report(Level::kWarning, type, message);
  }
  void inform(std::string_view message) { report(Level::kInfo, kOther, message); }
  /// An error that is reported here lets the compilation go on until stop_if_failed(), so that
  /// several can be shown, and --map-diagnostics can lower it.
  void report(Level level, std::string_view type, std::string_view message);

  /// Throws an Error if an error was reported, or a warning was mapped to one.
  void stop_if_failed() const;

 private:
  std::span<const DiagnosticMapping> mappings_;
  Sink sink_;
  size_t errors_ = 0;
  size_t raised_warnings_ = 0;
};

}  // namespace dexlab::compiler
