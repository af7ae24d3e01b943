// Dalvik throws IllegalAccessError if an annotation has an enum from another DEX file than the
// class that carries it. So all three go into classes.dex, as with D8.
#pragma once

#include "compiler/driver/compilation.h"
#include "compiler/program/hierarchy.h"

namespace dexlab::compiler {

/// The positions of the annotation classes that can hold an enum and last until run time, of those
/// enums, and of the classes that carry such annotations. `library` finds the classes outside the
/// output.
std::vector<size_t> classes_of_enum_annotations(Compilation& compilation,
                                                const program::Hierarchy& library);

}  // namespace dexlab::compiler
