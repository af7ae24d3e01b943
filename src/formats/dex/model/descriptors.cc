#include "formats/dex/model/descriptors.h"

#include <algorithm>

#include "formats/dex/model/mutf8.h"

namespace dexlab::dex {
namespace {

std::string_view primitive_name(char letter) {
  switch (letter) {
    case 'V': return "void";
    case 'Z': return "boolean";
    case 'B': return "byte";
    case 'S': return "short";
    case 'C': return "char";
    case 'I': return "int";
    case 'J': return "long";
    case 'F': return "float";
    case 'D': return "double";
    default: return {};
  }
}

}  // namespace

size_t descriptor_length(std::string_view text) {
  size_t dimensions = 0;
  while (dimensions < text.size() && text[dimensions] == '[') ++dimensions;
  if (dimensions == text.size() || dimensions > kMaxArrayDimensions) return 0;
  const char element = text[dimensions];
  if (element == 'L') {
    const size_t end = text.find(';', dimensions);
    return end == std::string_view::npos || end == dimensions + 1 ? 0 : end + 1;
  }
  return primitive_name(element).empty() || (element == 'V' && dimensions != 0) ? 0
                                                                                : dimensions + 1;
}

std::string java_name(std::string_view descriptor) {
  if (!is_descriptor(descriptor)) return mutf8_to_utf8(descriptor);
  const size_t dimensions = descriptor.find_first_not_of('[');
  const std::string_view element = descriptor.substr(dimensions);
  std::string name =
      mutf8_to_utf8(element[0] == 'L' ? internal_name(element) : primitive_name(element[0]));
  std::ranges::replace(name, '/', '.');
  for (size_t i = 0; i < dimensions; ++i) name += "[]";
  return name;
}

}  // namespace dexlab::dex
