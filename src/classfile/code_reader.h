#pragma once

#include "classfile/constant_pool.h"

namespace dexlab::classfile {

/// Decodes a Code attribute. Subroutines are inlined, so the result has no jsr or ret.
Body* read_code(ByteReader attribute, ConstantPool& pool, bool with_locals);

}  // namespace dexlab::classfile
