// Method descriptors as text, such as "(ILa/B;)V", in modified UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "formats/dex/model/symbols.h"

namespace dexlab::dex {

void append_descriptor(std::string& text, const Symbols& symbols, ProtoId proto);
std::string descriptor_of(const Symbols& symbols, ProtoId proto);

/// Whether the text is a method's name and then its descriptor, as in "f(I)V".
bool is_named_method(std::string_view text);

}  // namespace dexlab::dex
