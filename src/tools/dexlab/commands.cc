#include "tools/dexlab/command.h"

namespace dexlab::cli {

#define DEXLAB_COMMAND(name) Command name##_command();
#include "tools/dexlab/commands.def"
#undef DEXLAB_COMMAND

std::vector<Command> all_commands() {
  return {
#define DEXLAB_COMMAND(name) name##_command(),
#include "tools/dexlab/commands.def"
#undef DEXLAB_COMMAND
  };
}

}  // namespace dexlab::cli
