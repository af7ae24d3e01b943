// What desugaring leaves until all the classes of an output are known.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Given two definitions of one class, leaves in `kept` the one to write. Returns false, for an
/// error, unless a compiler's helper explains why there are two.
bool unite_helpers(Compilation& compilation, ProgramClass& kept, const ProgramClass& other);

/// Adds RecordTag and MatchException if the inputs mention them and do not define them. An
/// intermediate build leaves that to the merge, apart from what goes to --globals-output.
void supply_missing_classes(Compilation& compilation);

/// Those two classes, for the shrinker, which adds them only if live code needs them.
std::vector<const dex::Class*> suppliable_classes(Compilation& compilation);

/// A class that was compiled apart from a nest mate calls its static bridges, which every compiler
/// makes. This sends those calls to the instance bridges, where the mate turns out to have them.
void call_instance_bridges(Compilation& compilation);

}  // namespace dexlab::compiler
