// The sizes of code that is not yet DEX: the class files of jars and AARs.
#pragma once

#include "lab/size/profile.h"

namespace dexlab::size {

/// Sets the profile's total, segments and jars, and adds a class for each class file, unsorted. A
/// method has its own bytes; the constant pool goes to kRestOfClass.
void add_class_files(const Build& build, Detail detail, Profile& profile);

}  // namespace dexlab::size
