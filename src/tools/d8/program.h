// What tells dexlab-d8 from dexlab-r8. Both start at main.cc, and each links its own program.cc.
#pragma once

#include "tools/d8/command_line.h"

namespace dexlab::compiler {

struct Program {
  const char* name;
  std::string_view (*usage)();
  CommandLine (*parse)(std::span<const std::string> arguments);
};

extern const Program kProgram;

}  // namespace dexlab::compiler
