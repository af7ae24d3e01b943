// The new name of everything that gets one.
#pragma once

#include "compiler/shrink/trace/trace.h"

namespace dexlab {
class Mapping;
}

namespace dexlab::shrink {

/// A table has kNone for a name that stays. Members are listed by their declarations.
struct Names {
  IdTable<dex::TypeId, dex::TypeId> classes;
  IdTable<dex::FieldId, dex::StringId> fields;
  IdTable<dex::MethodId, dex::StringId> methods;
  /// The names that -applymapping gives, also to what is not in this program.
  std::vector<dex::TypeId> taken_classes;
  std::vector<dex::StringId> mapped_names;
};

// The steps, in order. The program is pruned.

/// For -applymapping. It also renames what the class path has, as for the tests of a shrunk app.
void apply_mapping(const Trace& trace, const Mapping& mapping, Names& names);
void name_classes(const Trace& trace, Names& names);
/// Unless `renames` is set, it only spreads the mapping's names to overriding methods.
void name_members(const Trace& trace, bool renames, Names& names);

}  // namespace dexlab::shrink
