// Type descriptors, such as "I", "[J" and "Ljava/lang/String;".
#pragma once

#include <string>
#include <string_view>

namespace dexlab::dex {

constexpr size_t kMaxArrayDimensions = 255;

/// The length of the descriptor that `text` begins with, or 0 if there is none. "V" counts.
size_t descriptor_length(std::string_view text);

inline bool is_descriptor(std::string_view text) {
  return !text.empty() && descriptor_length(text) == text.size();
}

/// These take a descriptor's first character, or a letter of a shorty.
constexpr bool is_wide(char type) { return type == 'J' || type == 'D'; }
constexpr bool is_reference(char type) { return type == 'L' || type == '['; }

/// Empty unless the letter is that of a primitive type.
constexpr std::string_view box_of(char type) {
  switch (type) {
    case 'Z': return "Ljava/lang/Boolean;";
    case 'B': return "Ljava/lang/Byte;";
    case 'S': return "Ljava/lang/Short;";
    case 'C': return "Ljava/lang/Character;";
    case 'I': return "Ljava/lang/Integer;";
    case 'J': return "Ljava/lang/Long;";
    case 'F': return "Ljava/lang/Float;";
    case 'D': return "Ljava/lang/Double;";
    default: return {};
  }
}

/// The registers or stack slots that the parameters of a shorty take, without a receiver.
constexpr unsigned parameter_words(std::string_view shorty) {
  unsigned words = 0;
  for (const char type : shorty.substr(1)) words += is_wide(type) ? 2 : 1;
  return words;
}

/// "a/b/C" for "La/b/C;".
constexpr std::string_view internal_name(std::string_view class_descriptor) {
  return class_descriptor.substr(1, class_descriptor.size() - 2);
}

/// "a/b/" for "La/b/C;"; empty in the default package.
constexpr std::string_view package_of(std::string_view class_descriptor) {
  const std::string_view name = internal_name(class_descriptor);
  return name.substr(0, name.rfind('/') + 1);
}

/// As in Java source, in UTF-8: "int[]", "a.b.C$D". Text that is no descriptor is returned as it
/// is.
std::string java_name(std::string_view descriptor);

}  // namespace dexlab::dex
