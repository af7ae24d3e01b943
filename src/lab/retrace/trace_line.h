// Finds the names in a line of a stack trace, whatever a logger has put in front of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "support/function_ref.h"

namespace dexlab::retrace {

constexpr int64_t kNoLine = -1;

/// "at a.b.c(SourceFile:12)". All parts point into the line, and are in its order.
struct FrameText {
  static std::optional<FrameText> find(std::string_view line);

  std::string_view class_name;
  std::string_view method;
  std::string_view file;
  /// ":12", or nothing at the end of `file`.
  std::string_view line_text;
  int64_t line = kNoLine;
};

/// "Caused by: a.b: message".
struct ExceptionText {
  static ExceptionText find(std::string_view line, FunctionRef<bool(std::string_view)> is_mapped);

  /// Empty if the line names none.
  std::string_view thrown;
  /// That and any other class that the line names, in its order.
  std::vector<std::string_view> classes;
};

}  // namespace dexlab::retrace
