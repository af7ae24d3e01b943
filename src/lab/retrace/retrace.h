// Restores the names and lines of stack traces. docs/retrace.md has the rules.
#pragma once

#include "lab/retrace/mapping_index.h"

namespace dexlab::retrace {

/// The map ids that a trace's frames have as their source file.
struct TraceIds {
  bool has_own = false;
  /// Each once. There are none if the mapping has no id to compare with.
  std::vector<std::string_view> foreign;
};

TraceIds ids_of(std::string_view trace, const MappingIndex& mapping);

/// Any text may surround the traces. Frames with one of `skipped_ids` stay as they are.
std::string restore(std::string_view trace, MappingIndex& mapping,
                    const std::vector<std::string_view>& skipped_ids = {});

}  // namespace dexlab::retrace
