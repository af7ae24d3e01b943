// Which files of an input a compilation that shrinks reads.
#pragma once

#include "compiler/driver/compilation.h"

namespace dexlab::compiler {

/// Call it after each input has been scanned; `code` ends, from `first` on, with that input's.
/// It removes the code and the data resources that the input's filter refuses, and from a directory
/// what the compilation itself reads or writes there. Throws an Error for DEX.
void select_files(Compilation& compilation, const Input& input,
                  std::vector<classfile::Resource>& code, size_t first);

}  // namespace dexlab::compiler
