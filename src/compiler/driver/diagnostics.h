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
  static constexpr std::string_view kOther = "StringDiagnostic";

  Diagnostics(std::span<const DiagnosticMapping> mappings, Sink sink)
      : mappings_(mappings), sink_(std::move(sink)) {}

  void warn(std::string_view type, std::string_view message) {
    report(Level::kWarning, type, message);
  }
  void inform(std::string_view message) { report(Level::kInfo, kOther, message); }

  /// Throws an Error if a warning was mapped to one.
  void stop_if_failed() const;

 private:
  void report(Level level, std::string_view type, std::string_view message);

  std::span<const DiagnosticMapping> mappings_;
  Sink sink_;
  size_t errors_ = 0;
};

}  // namespace dexlab::compiler
