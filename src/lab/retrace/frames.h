// The frames of the source that one frame of a trace stands for.
#pragma once

#include "lab/retrace/mapping_index.h"
#include "lab/retrace/trace_line.h"

namespace dexlab::retrace {

/// What one line of a trace passes on to the next.
struct Context {
  /// The exception whose first frame comes next, under its name in the trace.
  std::string_view thrown;
  /// The line within the outline that the last frame was in.
  std::optional<int64_t> outline_line;
};

struct SourceFrame {
  std::string_view class_name;
  std::string_view method;
  std::string file;
  /// kNoLine leaves the trace's own, and 0 removes it.
  int64_t line = kNoLine;
  /// These two only order alternatives.
  std::string_view return_type;
  std::string_view parameters;
};

/// Innermost first.
using Chain = std::vector<SourceFrame>;

/// Each chain that the frame may mean, in the order of their names. There are none if the compiler
/// made the method. Updates `context` for the next line.
std::vector<Chain> resolve(MappingIndex& mapping, const FrameText& frame, Context& context);

}  // namespace dexlab::retrace
