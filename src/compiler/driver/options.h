// What a compilation is asked to do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/driver/diagnostics.h"
#include "compiler/desugar/options.h"

namespace dexlab::compiler {

enum class OutputMode : uint8_t {
  /// classes.dex, classes2.dex and so on.
  kIndexed,
  /// One classes.dex of version 041.
  kContainer,
  kFilePerClass,
  /// As kFilePerClass, but helpers stay with the class that they were made for.
  kFilePerClassFile,
};

struct Options {
  std::vector<std::string> inputs;
  std::vector<std::string> libraries;
  std::vector<std::string> class_path;
  std::vector<std::string> globals;
  std::vector<std::string> main_dex_lists;
  std::vector<std::string> startup_profiles;
  /// Read already; named here so that no output replaces one.
  std::vector<std::string> argument_files;

  /// A directory, or a .zip or .jar file.
  std::string output = ".";
  std::string globals_output;
  /// The caller writes it afterwards; the compilation fails if that could not be done.
  std::string trace_file;
  OutputMode mode = OutputMode::kIndexed;

  /// If absent, the lowest level that can load the DEX inputs.
  std::optional<int> min_api;
  bool debug = true;
  bool intermediate = false;
  bool desugar = true;
  std::vector<desugar::AssertionRule> assertions;
  std::vector<DiagnosticMapping> diagnostic_mappings;
  /// 0 for one thread a processor.
  unsigned threads = 0;

  bool is_per_class() const { return mode >= OutputMode::kFilePerClass; }
};

}  // namespace dexlab::compiler
