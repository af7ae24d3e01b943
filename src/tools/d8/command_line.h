// dexlab-d8's arguments, which are D8's. They are parsed by hand: D8's forms, such as
// "--force-ea:a.b...", fit no library, and building a parser would outlast a small compile.
#pragma once

#include <dexlab/timing.h>

#include "compiler/driver/options.h"

namespace dexlab::compiler {

struct CommandLine {
  Options options;
  bool help = false;
  bool version = false;
  bool print_times = false;
  bool print_memory = false;
  timing::Thresholds thresholds;
  std::vector<std::string> warnings;
};

/// Throws an Error that names an unknown or unsupported flag, a malformed value, or two flags that
/// set one option differently. Whether the options make sense together is the engine's to check.
CommandLine parse_command_line(std::span<const std::string> arguments);

std::string_view usage();

/// The arguments that follow a flag. Each call takes one, or throws an Error that names the flag.
class FlagValues {
 public:
  virtual const std::string& value() = 0;
  /// For a flag that may not be repeated.
  virtual const std::string& only_value() = 0;

 protected:
  ~FlagValues() = default;
};

/// How another tool's arguments differ from D8's.
struct Dialect {
  Options defaults;
  /// Sees each flag first, and returns whether it took it. May be null.
  bool (*parse_flag)(std::string_view flag, FlagValues& values, Options& options) = nullptr;
};

CommandLine parse_dialect(std::span<const std::string> arguments, const Dialect& dialect);

}  // namespace dexlab::compiler
