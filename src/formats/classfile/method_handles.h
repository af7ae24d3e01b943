// What java.lang.invoke asks of DEX.
#pragma once

#include <string_view>

#include "formats/dex/model/symbols.h"

namespace dexlab::classfile {

/// From here on DEX has invoke-polymorphic and invoke-custom.
constexpr int kMethodHandlesApi = 26;
/// From here on it has const-method-handle and const-method-type.
constexpr int kHandleConstantsApi = 28;

/// For a signature-polymorphic method (JVMS 2.9.3), the descriptor of its one declaration;
/// otherwise empty.
std::string_view polymorphic_descriptor(const dex::MethodRef& method, const dex::Symbols& symbols);

}  // namespace dexlab::classfile
