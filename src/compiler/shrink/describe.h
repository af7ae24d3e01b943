// Items as people read them, in ProGuard's spelling.
#pragma once

#include <string>

#include "compiler/shrink/item.h"

namespace dexlab::keep_rules {
struct Rule;
}

namespace dexlab::shrink {

/// The class itself, or the one that a member's id names.
dex::TypeId holder_of(Item item, const dex::Symbols& symbols);

/// "a.B", "int a.B.size" or "void a.B.f(int,long)".
std::string describe(Item item, const dex::Symbols& symbols);
/// A member without its class, as a rule names it: "int size", "void f(int,long)", "<init>(int)".
std::string describe_member(Item member, const dex::Symbols& symbols);

/// "rules.pro:3:1".
std::string position_of(const keep_rules::Rule& rule);

}  // namespace dexlab::shrink
