#include "tools/dexlab/subject.h"

#include <fmt/core.h>

#include "tools/dexlab/render/change_text.h"

namespace dexlab::cli {

std::string format_revision(const analysis::Revision& revision) {
  return format_commit(revision.commit) + (revision.dirty ? " (with uncommitted changes)" : "");
}

std::string format_toolchain_change(const analysis::ToolchainChange& change,
                                    std::string (*quote)(std::string_view)) {
  return fmt::format("The toolchain {} changed too, from {} to {}.", quote(change.toolchain),
                     quote(change.before), quote(change.after));
}

}  // namespace dexlab::cli
