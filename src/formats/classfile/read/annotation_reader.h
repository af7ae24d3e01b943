// Reads annotation attributes (JVMS 4.7.16) straight into DEX's form.
#pragma once

#include "formats/classfile/read/constant_pool.h"
#include "formats/classfile/read/leniency.h"

namespace dexlab::classfile {

dex::Value read_element_value(ByteReader& reader, ConstantPool& pool, int depth = 0);

/// A count, then that many annotations, which are appended to `into`. Junk is left out.
/// Only those are read whose descriptor begins with `prefix`.
void read_annotations(ByteReader& reader, ConstantPool& pool, dex::Visibility visibility,
                      Leniency leniency, std::string_view prefix,
                      ArenaVector<dex::Annotation>& into);

/// An Integer constant as a value of the type with this descriptor letter: B, C, I, S or Z.
dex::Value narrowed_value(char type, uint64_t bits);

}  // namespace dexlab::classfile
