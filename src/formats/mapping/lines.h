// The lines of a mapping file, split into their parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace dexlab {

/// All parts point into the text that was parsed.
struct MappingLine {
  enum class Kind : uint8_t {
    kEmpty,
    kComment,
    /// "a.B -> c:"
    kClass,
    /// "int count -> a"
    kField,
    /// "1:5:void a.B.f(int):10:14 -> g"
    kMethod,
    kMalformed,
  };

  static MappingLine parse(std::string_view line);

  /// The class in a member's qualified name, or nothing.
  std::string_view holder() const;
  std::string_view simple_name() const { return name.substr(name.rfind('.') + 1); }

  Kind kind = Kind::kEmpty;
  /// The original name; a comment's text after the '#'; or what is wrong with the line.
  std::string_view name;
  std::string_view new_name;
  /// That of a field, or what a method returns.
  std::string_view type;
  std::string_view parameters;
  /// "1:5:" and ":10:14" in the example. Either may be empty.
  std::string_view new_lines;
  std::string_view old_lines;
};

struct LineRange {
  /// Of "1:5", or of "7" for one line, between any colons. Nothing if there is no number.
  static std::optional<LineRange> parse(std::string_view text);

  int64_t size() const { return int64_t{last} - first + 1; }
  bool contains(int64_t line) const { return first <= line && line <= last; }
  bool operator==(const LineRange&) const = default;

  uint32_t first = 0;
  uint32_t last = 0;
};

}  // namespace dexlab
