#include "cli/command.h"

namespace dexlab::cli {

#define DEXLAB_COMMAND(name) Command name##_command();
#include "cli/commands.def"
#undef DEXLAB_COMMAND

std::vector<Command> all_commands() {
  return {
#define DEXLAB_COMMAND(name) name##_command(),
#include "cli/commands.def"
#undef DEXLAB_COMMAND
  };
}

}  // namespace dexlab::cli
