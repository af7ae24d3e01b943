#pragma once

#include "formats/classfile/read/constant_pool.h"

namespace dexlab::classfile {

/// Decodes a Code attribute. Subroutines are inlined, so the result has no jsr or ret.
/// The frame grows where max_locals is too low for the parameters or the code.
Body* read_code(ByteReader attribute, ConstantPool& pool, uint32_t parameter_slots,
                bool with_locals);

}  // namespace dexlab::classfile
