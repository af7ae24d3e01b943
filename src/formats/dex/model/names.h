// Which names DEX can hold. The JVM allows more, and ART rejects a whole file for one of them.
// All text here is valid modified UTF-8. Spaces count as valid, though they need version 040.
#pragma once

#include <string_view>

namespace dexlab::dex {

/// That of a field or a method.
bool is_member_name(std::string_view name);
/// Whether the class that a descriptor names, if any, has a valid name.
bool has_valid_class_name(std::string_view descriptor);
bool has_space(std::string_view name);

}  // namespace dexlab::dex
