#include "tools/d8/program.h"

#include "tools/r8/command_line.h"

namespace dexlab::compiler {

constinit const Program kProgram = {"dexlab-r8", r8_usage, parse_r8_command_line};

}  // namespace dexlab::compiler
