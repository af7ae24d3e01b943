// -keepparameternames: debuggers and tools find a method's parameter names in its debug info.
#pragma once

#include "compiler/program/class_path.h"
#include "compiler/shrink/outcome.h"

namespace dexlab::compiler {

/// Gives each pinned method the names that its class file's table of locals has.
const dex::Class* with_parameter_names(const dex::Class& cls, const shrink::ClassOrigin& origin,
                                       const classfile::ClassPath& inputs,
                                       const dex::Symbols& symbols, Arena& arena);

}  // namespace dexlab::compiler
