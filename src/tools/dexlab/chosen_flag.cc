#include "tools/dexlab/chosen_flag.h"

#include "support/error.h"

namespace dexlab::cli {

std::string_view chosen_flag(const Arguments& arguments,
                             std::initializer_list<std::string_view> flags) {
  std::string_view chosen;
  for (const std::string_view flag : flags) {
    if (!arguments.has(flag)) continue;
    if (!chosen.empty()) fail("{} and {} cannot be used together", chosen, flag);
    chosen = flag;
  }
  return chosen;
}

}  // namespace dexlab::cli
