#include "tools/d8/program.h"

namespace dexlab::compiler {

constinit const Program kProgram = {"dexlab-d8", usage, parse_command_line};

}  // namespace dexlab::compiler
