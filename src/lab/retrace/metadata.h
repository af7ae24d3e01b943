// The JSON in a mapping's comments, as far as it bears on stack traces.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dexlab::retrace {

/// When a call on null was inlined, the callee's frames never ran, and must go.
struct FrameRemoval {
  /// It applies if each of these is the exception's class, under its name in the trace.
  std::vector<std::string> exceptions;
  size_t inner_frames = 0;
};

struct Metadata {
  /// Adds what a comment says. Anything else than the JSON that we know says nothing.
  void read(std::string_view comment);

  std::optional<std::string> source_file;
  bool is_synthesized = false;
  bool is_outline = false;
  /// At a call of an outline: for each line of the outline, the caller's line that describes it.
  std::optional<std::map<int64_t, int64_t>> outline_lines;
  std::vector<FrameRemoval> removals;
};

}  // namespace dexlab::retrace
