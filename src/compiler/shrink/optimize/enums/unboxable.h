#pragma once

#include "compiler/shrink/optimize/enums/enum_values.h"

namespace dexlab::shrink {

/// The enums whose objects the program only passes on, compares and asks for their contents.
std::vector<PlainEnum> find_unboxable_enums(World& world);

EnumTable table_of(std::span<const PlainEnum> enums, dex::Symbols& symbols);

/// With int in the place of each of the table's enums.
dex::TypeId unboxed(dex::TypeId type, const EnumTable& enums, dex::Symbols& symbols);
dex::ProtoId unboxed(dex::ProtoId proto, const EnumTable& enums, dex::Symbols& symbols);

}  // namespace dexlab::shrink
